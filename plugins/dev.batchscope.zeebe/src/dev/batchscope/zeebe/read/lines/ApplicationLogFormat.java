package dev.batchscope.zeebe.read.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Parallel;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.io.Glimpse;
import dev.batchscope.core.io.TextReader;
import dev.batchscope.zeebe.read.text.LogText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Reads the application logs of Zeebe, as text or JSON, and as their collectors have wrapped them.
 */
@Component
public final class ApplicationLogFormat implements Format {
  /** A log may have some of these, and a run of zeros where it was rotated. */
  private static final Pattern BINARY = Pattern.compile("[\\x01-\\x07\\x0e-\\x1a]");

  private static final Pattern LOOKS_LIKE_ONE =
      Pattern.compile("(?s)\\d\\d:\\d\\d:\\d\\d.{0,400}\\b(?:DEBUG|INFO|WARN|WARNING|ERROR)\\b");
  private static final Pattern LOGGER =
      Pattern.compile("io\\.(?:camunda|zeebe|atomix)\\.|Broker-\\d");
  private static final int SEARCHED_BYTES = 8_192;

  /** A short text may be a ticket, which quotes a dump beside some lines. */
  private static final long MAX_TICKET_BYTES = Bytes.MIB;

  private record Found(InputFile file, LogText text) {}

  @Override
  public String lookedFor() {
    return "application logs of Zeebe, as text or JSON";
  }

  /** It reads before the exports, whose search through a long log it can spare. */
  @Override
  public int rank() {
    return 35;
  }

  @Override
  public void read(Intake intake) {
    List<Found> found = new ArrayList<>();
    for (InputFile file : intake.unclaimed()) {
      intake.progress().check();
      try {
        textOf(file, intake)
            .ifPresentOrElse(text -> found.add(new Found(file, text)), () -> suspect(file, intake));
      } catch (IOException failure) {
        // The later formats tell what is wrong with a file of theirs.
        if (LOOKS_LIKE_ONE.matcher(startOf(file)).find()) {
          intake.suspect(file, InputException.reason(failure));
        }
      }
    }
    if (found.isEmpty()) {
      return;
    }
    intake
        .progress()
        .begin(
            "Reading application logs", found.stream().mapToLong(one -> one.text().size()).sum());
    Queue<Index> opened = new ConcurrentLinkedQueue<>();
    try {
      List<Index> indexes =
          Parallel.map(
              found.size(),
              number -> {
                Found one = found.get(number);
                Index index =
                    intake
                        .cache()
                        .index(
                            "application log",
                            List.of(one.file()),
                            writer ->
                                LineIndexer.build(
                                    writer, one.file(), one.text(), intake.progress()));
                opened.add(index);
                return index;
              });
      IntStream.range(0, found.size())
          .forEach(number -> add(found.get(number), indexes.get(number), intake));
    } catch (RuntimeException | Error failure) {
      opened.forEach(Index::close);
      throw failure;
    }
  }

  private static void add(Found found, Index index, Intake intake) {
    InputFile file = found.file();
    var log = new ApplicationLog(file, found.text(), index);
    if (!log.summary().namesZeebe()) {
      log.close();
      if (!log.summary().holdsMore()) {
        intake.skip(file, "It is the log of another program: nothing in it is of Zeebe.");
      }
      return;
    }
    if (log.summary().holdsMore() || file.size() <= MAX_TICKET_BYTES) {
      intake.share(file);
    } else {
      intake.claim(file);
    }
    intake.addCompanion(log);
    DamageNotes.read(index, List.of(file)).forEach(intake::add);
  }

  private static Optional<LogText> textOf(InputFile file, Intake intake) throws IOException {
    if (file.size() == 0 || BINARY.matcher(ISO_8859_1.decode(file.head())).results().count() > 8) {
      return Optional.empty();
    }
    try (TextReader text = TextReader.of(file.path())) {
      if (text.charset().equals(UTF_8)) {
        return LogText.in(file.path(), file.size());
      }
    }
    if (!LOOKS_LIKE_ONE.matcher(startOf(file)).find() && !LOGGER.matcher(startOf(file)).find()) {
      return Optional.empty();
    }
    // The index points to bytes of UTF-8, so a log in UTF-16 is read from a copy.
    Path copy =
        intake
            .cache()
            .filledFolder(
                "archives",
                Cache.entryName(file.fileName(), Cache.identity("UTF-8", List.of(file))),
                folder -> {
                  try (TextReader text = TextReader.of(file.path());
                      Writer out = Files.newBufferedWriter(folder.resolve("text"))) {
                    text.transferTo(out);
                  }
                })
            .resolve("text");
    return LogText.in(copy, Files.size(copy));
  }

  /** Says so when a file holds entries in a form that is not read. */
  private static void suspect(InputFile file, Intake intake) {
    String start = file.size() == 0 ? "" : startOf(file);
    if (LOGGER.matcher(start).find() && LOOKS_LIKE_ONE.matcher(start).find()) {
      intake.suspect(
          file,
          "It seems to be an application log, but no line starts as an entry does. It may be a table such as CSV, or UTF-16"
              + " without a byte order mark. Save the log's own lines in UTF-8, or export them as JSON.");
    }
  }

  /** Enough to recognise ASCII words in any encoding. */
  private static String startOf(InputFile file) {
    try (InputStream in = Files.newInputStream(file.path())) {
      return Glimpse.ascii(in.readNBytes(SEARCHED_BYTES));
    } catch (IOException unreadable) {
      return "";
    }
  }
}
