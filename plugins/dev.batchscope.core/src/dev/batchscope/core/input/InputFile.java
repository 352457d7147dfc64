package dev.batchscope.core.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;

/**
 * A readable file among the inputs.
 *
 * @param path where it lies, which is in the cache for an archive's entry
 * @param name what the user knows it as, such as {@code data.zip/partitions/1/x.log}
 * @param stamp changes whenever the content may have
 * @param head its first bytes, by which formats recognise it
 */
public record InputFile(Path path, String name, long size, String stamp, ByteBuffer head) {
  /** One block of a tar archive. */
  static final int HEAD_BYTES = 512;

  static InputFile of(Path path, String name) throws IOException {
    // The change time and inode also tell apart files that were unpacked with equal dates.
    String attributes =
        path.getFileSystem().supportedFileAttributeViews().contains("unix")
            ? "unix:size,lastModifiedTime,ctime,ino"
            : "size,lastModifiedTime,creationTime";
    String stamp = new TreeMap<>(Files.readAttributes(path, attributes)).toString();
    try (InputStream in = Files.newInputStream(path)) {
      return new InputFile(
          path, name, Files.size(path), stamp, ByteBuffer.wrap(in.readNBytes(HEAD_BYTES)));
    }
  }

  @Override
  public ByteBuffer head() {
    return head.asReadOnlyBuffer();
  }

  public String fileName() {
    return String.valueOf(path.getFileName());
  }

  public Path folder() {
    return requireNonNull(path.getParent());
  }

  /** What the user knows the file's folder as; empty for a file that was given by itself. */
  public String folderName() {
    return name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }

  /** The name of the file's own folder, also when the file was given by itself. */
  public String folderTitle() {
    return folderName().isEmpty()
        ? String.valueOf(folder().getFileName())
        : folderName().substring(folderName().lastIndexOf('/') + 1);
  }
}
