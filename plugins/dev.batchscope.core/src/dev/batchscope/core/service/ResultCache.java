package dev.batchscope.core.service;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Drafts;
import dev.batchscope.core.input.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.CodeSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Keeps a case's analysis, by its inputs, its options and the build of the analyzers. */
final class ResultCache {
  private final Path file;

  ResultCache(List<Analyzer> analyzers, Case opened, Options options) {
    String key =
        String.join(
            "\0",
            opened.identity(),
            buildOf(ResultCache.class),
            Stream.concat(opened.allLogs().stream(), opened.stores().stream())
                .map(source -> source.index().identity() + buildOf(source.getClass()))
                .collect(joining()),
            options.limit() + " " + options.minPayload() + " " + options.includePayloads(),
            analyzers.stream()
                .map(analyzer -> analyzer.getClass().getName() + buildOf(analyzer.getClass()))
                .collect(joining("\0")));
    file =
        opened
            .cache()
            .folder("results")
            .resolve(Cache.entryName(opened.title(), Cache.digest(key)));
  }

  private static String buildOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null
        ? ""
        : source.getLocation() + " " + new File(source.getLocation().getPath()).lastModified();
  }

  /** Empty also when the file is damaged, which its checksum shows. */
  Optional<Result> read() {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      Result result = ResultCodec.decode(in.readAllBytes());
      Cache.touch(file);
      return Optional.of(result);
    } catch (IOException | ReflectiveOperationException absent) {
      return Optional.empty();
    }
  }

  /** A result that cannot be kept is only computed again. */
  void write(Result result) {
    Path draft = Drafts.beside(file);
    try {
      try (var out = new GZIPOutputStream(Files.newOutputStream(draft))) {
        out.write(ResultCodec.encode(result));
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | ReflectiveOperationException notKept) {
      draft.toFile().delete();
    }
  }
}
