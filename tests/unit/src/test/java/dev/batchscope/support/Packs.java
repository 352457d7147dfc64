package dev.batchscope.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Makes archives, as customers do. */
public final class Packs {
  private Packs() {}

  /** The files below a folder by their paths, each led by a prefix. */
  public static Map<String, byte[]> filesOf(Path folder, String prefix) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(prefix + folder.relativize(file), Files.readAllBytes(file));
      }
    }
    return files;
  }

  /** Writes files into a new folder. */
  public static Path folder(Map<String, byte[]> files) throws IOException {
    Path folder = Product.temporaryFolder("input");
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }

  /** {@code form} is zip, tar, or the name of a compression around a tar. */
  public static byte[] pack(String form, Map<String, byte[]> files, TarArchiveEntry... more)
      throws IOException {
    var bytes = new ByteArrayOutputStream();
    if (form.equals("zip")) {
      try (var zip = new ZipOutputStream(bytes)) {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
          zip.putNextEntry(new ZipEntry(file.getKey()));
          zip.write(file.getValue());
        }
      }
      return bytes.toByteArray();
    }
    try (var tar = new TarArchiveOutputStream(bytes, "UTF-8")) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        var entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(file.getValue());
        tar.closeArchiveEntry();
      }
      for (TarArchiveEntry entry : more) {
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
      }
    }
    return form.equals("tar") ? bytes.toByteArray() : compress(form, bytes.toByteArray());
  }

  public static byte[] compress(String compression, byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(compression, bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }
}
