package dev.batchscope.core.input;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.model.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Opens files, folders and archives as one case. */
public final class Opener {
  private static final int MAX_REASONS_SHOWN = 8;

  private final List<Format> formats;
  private final List<PluginFailure> unloaded;
  private final Cache cache;

  /** {@code unloaded} are the plugins that could not be loaded, and may have been formats. */
  public Opener(List<Format> formats, List<PluginFailure> unloaded, Cache cache) {
    this.unloaded = unloaded;
    this.formats =
        formats.stream()
            .sorted(Comparator.comparingInt(Format::rank).thenComparing(Format::lookedFor))
            .toList();
    this.cache = cache;
  }

  /** Throws {@link InputException} when an input is missing, or nothing at all can be read. */
  public Case open(List<Path> inputs, int minPayload, Progress progress) {
    for (Path input : inputs) {
      if (Files.notExists(input)) {
        throw new InputException(input + ": no such file or folder. " + lookedFor());
      }
    }
    List<Path> absolute =
        inputs.stream().map(input -> input.toAbsolutePath().normalize()).distinct().toList();
    cache.refuseInside(absolute);
    var intake =
        new Intake(
            formats, cache.forOneCase(), Math.min(minPayload, Payloads.DEFAULT_FLOOR), progress);
    Case opened;
    try {
      progress.begin("Looking for files");
      new InputWalker(intake).add(absolute);
      unloaded.forEach(intake::add);
      formats.forEach(intake::readWith);
      opened = intake.toCase(absolute);
    } catch (RuntimeException | Error failure) {
      intake.discard();
      throw failure;
    } finally {
      intake.cache().tidy();
    }
    if (opened.sources(Source.class).isEmpty()) {
      opened.close();
      throw new InputException(nothingRead(inputs, opened));
    }
    return opened;
  }

  private String nothingRead(List<Path> inputs, Case opened) {
    List<String> reasons =
        Stream.of(
                opened.failures().stream().map(PluginFailure::sentences),
                opened.damage().stream().map(damage -> damage.file() + ": " + damage.detail()),
                opened.skipped().stream().map(skipped -> skipped.input() + ": " + skipped.reason()))
            .flatMap(texts -> texts)
            .distinct()
            .toList();
    var message =
        new StringBuilder("Nothing readable in ")
            .append(inputs.stream().map(Path::toString).collect(joining(", ")))
            .append(". ")
            .append(lookedFor());
    reasons.stream()
        .limit(MAX_REASONS_SHOWN)
        .forEach(reason -> message.append("\n  ").append(Words.printable(reason)));
    if (reasons.size() > MAX_REASONS_SHOWN) {
      message.append("\n  and ").append(reasons.size() - MAX_REASONS_SHOWN).append(" more");
    }
    return message.toString();
  }

  private String lookedFor() {
    return "Looked for "
        + formats.stream().map(Format::lookedFor).collect(joining("; "))
        + ". They may lie in folders, or in zip, 7z or tar archives.";
  }
}
