package dev.batchscope.core.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The files of a bundle, which is a jar or a folder. Paths are relative, with forward slashes. */
public final class BundleFiles implements Closeable {
  private final Path place;
  private final @Nullable ZipFile jar;

  private BundleFiles(Path place, @Nullable ZipFile jar) {
    this.place = place;
    this.jar = jar;
  }

  public static BundleFiles open(Path place) throws IOException {
    return new BundleFiles(place, Files.isDirectory(place) ? null : new ZipFile(place.toFile()));
  }

  /** The main section of its manifest, which is empty if it has none. */
  public Attributes headers() throws IOException {
    byte[] manifest = text(JarFile.MANIFEST_NAME).orElse("").getBytes(UTF_8);
    return new Manifest(new ByteArrayInputStream(manifest)).getMainAttributes();
  }

  Optional<String> text(String path) throws IOException {
    return bytes(path).map(bytes -> new String(bytes, UTF_8));
  }

  Optional<byte[]> bytes(String path) throws IOException {
    if (jar == null) {
      Path file = place.resolve(path);
      return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    }
    ZipEntry entry = jar.getEntry(path);
    if (entry == null) {
      return Optional.empty();
    }
    try (InputStream in = jar.getInputStream(entry)) {
      return Optional.of(in.readAllBytes());
    }
  }

  /** As in OSGi, only the last part of the pattern may hold wildcards, and they match no slash. */
  List<String> matching(String pattern) {
    String folder = pattern.substring(0, pattern.lastIndexOf('/') + 1);
    Stream<String> paths =
        jar == null
            ? Stream.ofNullable(place.resolve(folder).toFile().list())
                .flatMap(Stream::of)
                .map(name -> folder + name)
            : jar.stream().map(ZipEntry::getName);
    return paths
        .filter(path -> path.lastIndexOf('/') < folder.length() && !path.equals(folder))
        .filter(path -> FilenameUtils.wildcardMatch(path, pattern))
        .toList();
  }

  @Override
  public void close() throws IOException {
    if (jar != null) {
      jar.close();
    }
  }
}
