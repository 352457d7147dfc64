package dev.batchscope.core.app;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.cache.Builds;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.io.TempFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Failure;
import dev.batchscope.core.service.Options;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Keeps a case's analysis, by its inputs, its options and the build of the components. */
final class ResultCache {
  private final Path file;

  ResultCache(Extensions extensions, Case opened, Options options) {
    String key =
        String.join(
            "\0",
            opened.identity(),
            Stream.concat(opened.allLogs().stream(), opened.stores().stream())
                .map(source -> source.index().identity())
                .collect(joining()),
            options.toString(),
            extensions.identity(),
            Stream.of(List.of(this), opened.logs(), opened.stores())
                .flatMap(List::stream)
                .map(Object::getClass)
                .distinct()
                .map(type -> type.getName() + Builds.of(type))
                .collect(joining("\0")));
    file =
        opened
            .cache()
            .folder("results")
            .resolve(Cache.entryName(opened.title(), Cache.digest(key)));
  }

  /** Empty also when the file is damaged, which its checksum shows. */
  Optional<Result> read() {
    byte[] packed;
    try {
      packed = Files.readAllBytes(file);
      try (InputStream in = unpacked(packed)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
    try (InputStream in = unpacked(packed)) {
      Result result = ResultCodec.decode(in);
      Cache.touch(file);
      return Optional.of(result);
    } catch (IOException | ReflectiveOperationException | RuntimeException fault) {
      warnOf(fault);
      return Optional.empty();
    }
  }

  /** A result that cannot be kept is only computed again. */
  void write(Result result) {
    Path draft = TempFiles.beside(file);
    try {
      try (var out = new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(draft)))) {
        ResultCodec.encode(result, out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (NotSerializableException | ReflectiveOperationException | RuntimeException fault) {
      warnOf(fault);
      draft.toFile().delete();
    } catch (IOException notKept) {
      draft.toFile().delete();
    }
  }

  private static InputStream unpacked(byte[] packed) throws IOException {
    return new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(packed)));
  }

  /** Unlike a full disk, a type that the codec lacks would turn the cache off for good. */
  private static void warnOf(Exception fault) {
    String type =
        fault instanceof NotSerializableException ? " It holds a " + fault.getMessage() + "." : "";
    System.getLogger(ResultCache.class.getName())
        .log(
            System.Logger.Level.WARNING,
            "The result cannot be cached, so it is computed each time."
                + type
                + " "
                + Failure.ofCrash(fault).cause());
  }
}
