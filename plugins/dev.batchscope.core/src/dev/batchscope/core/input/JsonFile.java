package dev.batchscope.core.input;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.input.JsonFinder.Trouble;
import dev.batchscope.core.io.EncodingException;
import dev.batchscope.core.io.Glimpse;
import dev.batchscope.core.io.TextReader;
import dev.batchscope.core.model.Damage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Searches the files of a case for one format's objects, and says what went wrong in the same words
 * for every format.
 *
 * @param noun what the format calls one of them
 */
public record JsonFile(JsonShape shape, String noun) {
  /** How much other text may come before the first object when only a file's start is searched. */
  public static final int START_BYTES = (int) Bytes.MIB;

  /** Takes what a file holds. */
  public interface Visitor {
    /** Returns whether to go on. An {@link IOException} makes the value a broken place. */
    boolean found(FoundJson value) throws IOException;

    default void noted(String parent, String name, String value) {}
  }

  /**
   * What a search for the first object came to.
   *
   * @param fault why none was found, in a file that does seem to hold some
   * @param unfinished whether the file goes on behind what was searched
   */
  public record Probe(boolean found, Optional<String> fault, boolean unfinished) {}

  /** Searches until the visitor stops, which means that the file is the format's. */
  public Probe probe(InputFile file, long maxBytes, Progress progress, Visitor visitor) {
    var pass = new Pass(file, maxBytes, unused -> progress.check(), visitor, unused -> {});
    var search = new Finds.Search(shape, pass);
    try (TextReader text = TextReader.of(file.path())) {
      search.in(new TextWindow(text));
    } catch (EncodingException wrong) {
      boolean ours = !pass.stopped && holdsOneInSomeEncoding(file);
      return new Probe(pass.stopped, Optional.ofNullable(ours ? wrong.getMessage() : null), false);
    } catch (IOException failure) {
      return new Probe(false, Optional.of(InputException.reason(failure)), false);
    }
    return new Probe(
        pass.stopped,
        Optional.ofNullable(pass.stopped || !search.sawBrokenOne() ? null : pass.first)
            .map(
                first ->
                    "It seems to hold "
                        + noun
                        + "s, but none can be read. "
                        + first.detail()
                        + " Save the JSON as it is written, with no line cut or wrapped."),
        !pass.stopped && pass.unfinished);
  }

  /** Only to tell whose file it is that is refused: the marks are ASCII in every encoding. */
  private boolean holdsOneInSomeEncoding(InputFile file) {
    if (Glimpse.isBinary(file.head())) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file.path())) {
      String start = Glimpse.ascii(in.readNBytes(START_BYTES));
      return shape.marks().stream().filter(mark -> start.contains('"' + mark)).count()
          >= shape.needed();
    } catch (IOException unreadable) {
      return false;
    }
  }

  /**
   * Reads a file through. Damage of the type {@code UNREADABLE} means that the file is refused, so
   * that what the visitor has taken from it must not be counted.
   */
  public void read(InputFile file, Progress progress, Visitor visitor, Consumer<Damage> damage) {
    try (TextReader text = TextReader.of(file.path())) {
      new Finds.Search(shape, new Pass(file, Long.MAX_VALUE, progress::advance, visitor, damage))
          .in(new TextWindow(text));
    } catch (IOException failure) {
      damage.accept(
          new Damage(Damage.Type.UNREADABLE, file.name(), -1, InputException.reason(failure)));
    }
  }

  /** Gives up on the files that {@link #read} has refused, and returns the others. */
  public static List<InputFile> withoutRefused(
      List<InputFile> files, List<Damage> damage, Intake intake) {
    Set<String> refused = new HashSet<>();
    for (Damage one : damage) {
      if (one.type() == Damage.Type.UNREADABLE && refused.add(one.file())) {
        intake.unreadable(one.file(), one.detail());
      }
    }
    return files.stream().filter(file -> !refused.contains(file.name())).toList();
  }

  /** One pass over a file. */
  private final class Pass implements JsonFinder.Listener {
    private final InputFile file;
    private final long maxBytes;
    private final LongConsumer advance;
    private final Visitor visitor;
    private final Consumer<Damage> damage;
    private @Nullable Damage first;
    private boolean stopped;
    private boolean unfinished;
    private long done;

    Pass(
        InputFile file,
        long maxBytes,
        LongConsumer advance,
        Visitor visitor,
        Consumer<Damage> damage) {
      this.file = file;
      this.maxBytes = maxBytes;
      this.advance = advance;
      this.visitor = visitor;
      this.damage = damage;
    }

    @Override
    public void found(FoundJson value) throws IOException {
      stopped = stopped || !visitor.found(value);
    }

    @Override
    public void noted(String parent, String name, String value) {
      visitor.noted(parent, name, value);
    }

    @Override
    public void trouble(Trouble trouble, long offset, long line) {
      String where = " line " + Words.number(line);
      var found =
          new Damage(
              trouble == Trouble.TOO_LARGE ? Damage.Type.BEYOND_LIMIT : Damage.Type.BROKEN_TEXT,
              file.name(),
              offset,
              switch (trouble) {
                case BROKEN ->
                    "The JSON that starts in" + where + " is cut or broken, and is left out.";
                case CUT_OFF ->
                    "The file ends in the middle of its JSON, which is whole up to" + where + ".";
                case TOO_LARGE ->
                    "The "
                        + noun
                        + " in"
                        + where
                        + " is too long or nests too deeply, and is left out.";
              });
      first = first == null ? found : first;
      damage.accept(found);
    }

    @Override
    public boolean goesOn(long offset, boolean midway) {
      advance.accept(offset - done);
      done = offset;
      unfinished = offset > maxBytes && !midway;
      return !stopped && !unfinished;
    }
  }
}
