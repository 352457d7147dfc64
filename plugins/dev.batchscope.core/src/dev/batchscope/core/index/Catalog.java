package dev.batchscope.core.index;

import dev.batchscope.core.Parallel;
import dev.batchscope.core.io.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;

/** The end of an index file: what it was built from, where its blocks lie, and its texts. */
record Catalog(String identity, Map<String, List<Block>> tables, Map<String, List<String>> notes) {
  private static final int MAGIC = 0x42534934;
  private static final int CHUNK_BYTES = 1 << 18;
  private static final long STRETCH_BYTES = 1 << 25;
  static final int TRAILER_BYTES = 3 * Integer.BYTES;

  static String dictionaryName(Column column) {
    return column.table() + "." + column.name();
  }

  /**
   * Appends the catalog to a file that holds everything else, and seals the file with a checksum.
   */
  void writeTo(FileChannel file, long offset) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeUTF(identity);
    out.writeInt(tables.size());
    for (Map.Entry<String, List<Block>> table : tables.entrySet()) {
      out.writeUTF(table.getKey());
      out.writeInt(table.getValue().size());
      for (Block block : table.getValue()) {
        writeBlock(out, block);
      }
    }
    out.writeInt(notes.size());
    for (Map.Entry<String, List<String>> note : notes.entrySet()) {
      out.writeUTF(note.getKey());
      out.writeInt(note.getValue().size());
      for (String text : note.getValue()) {
        out.writeUTF(text);
      }
    }
    long trailerAt = offset + bytes.size();
    FileBytes.write(file, ByteBuffer.wrap(bytes.toByteArray()), offset);
    FileBytes.write(
        file,
        ByteBuffer.allocate(TRAILER_BYTES)
            .putInt(checksum(file, trailerAt))
            .putInt(bytes.size())
            .putInt(MAGIC)
            .flip(),
        trailerAt);
  }

  /**
   * Empty unless the file is an intact index of this version. It is not synced, so all is checked.
   */
  static Optional<Catalog> read(FileChannel file) throws IOException {
    long trailerAt = file.size() - TRAILER_BYTES;
    if (trailerAt < 0) {
      return Optional.empty();
    }
    ByteBuffer trailer = FileBytes.read(file, trailerAt, TRAILER_BYTES);
    int length = trailer.getInt(Integer.BYTES);
    if (trailer.getInt(2 * Integer.BYTES) != MAGIC || length < 0 || length > trailerAt) {
      return Optional.empty();
    }
    byte[] bytes = FileBytes.read(file, trailerAt - length, length).array();
    return checksum(file, trailerAt) == trailer.getInt(0)
        ? Optional.of(decode(new DataInputStream(new ByteArrayInputStream(bytes))))
        : Optional.empty();
  }

  private static Catalog decode(DataInputStream in) throws IOException {
    String identity = in.readUTF();
    Map<String, List<Block>> tables = new HashMap<>();
    for (int table = in.readInt(); table > 0; table--) {
      List<Block> blocks = new ArrayList<>();
      tables.put(in.readUTF(), blocks);
      for (int block = in.readInt(); block > 0; block--) {
        blocks.add(readBlock(in));
      }
    }
    Map<String, List<String>> notes = new HashMap<>();
    for (int note = in.readInt(); note > 0; note--) {
      List<String> texts = new ArrayList<>();
      notes.put(in.readUTF(), Collections.unmodifiableList(texts));
      for (int text = in.readInt(); text > 0; text--) {
        texts.add(in.readUTF());
      }
    }
    return new Catalog(identity, tables, notes);
  }

  private static void writeBlock(DataOutputStream out, Block block) throws IOException {
    out.writeInt(block.rows);
    out.writeLong(block.fileOffset);
    out.writeInt(block.widths.length);
    out.write(block.widths);
    for (int slot = 0; slot < block.bases.length; slot++) {
      out.writeLong(block.bases[slot]);
    }
  }

  private static Block readBlock(DataInputStream in) throws IOException {
    int rows = in.readInt();
    long fileOffset = in.readLong();
    byte[] widths = in.readNBytes(in.readInt());
    var bases = new long[widths.length];

    for (int slot = 0; slot < bases.length; slot++) {
      bases[slot] = in.readLong();
    }
    return new Block(rows, fileOffset, bases, widths);
  }

  /** A large index is checked in stretches, on all cores. */
  private static int checksum(FileChannel file, long length) {
    return Parallel.map(
            (int) (length / STRETCH_BYTES) + 1,
            number ->
                checksum(
                    file, number * STRETCH_BYTES, Math.min(length, (number + 1) * STRETCH_BYTES)))
        .hashCode();
  }

  private static int checksum(FileChannel file, long from, long to) {
    var crc = new CRC32C();
    // A direct buffer spares a copy, but is freed late, so only the few large indexes get one.
    ByteBuffer chunk =
        to - from == STRETCH_BYTES
            ? ByteBuffer.allocateDirect(CHUNK_BYTES)
            : ByteBuffer.allocate((int) Math.min(to - from, CHUNK_BYTES));
    for (long at = from; at < to; at += chunk.limit()) {
      FileBytes.fill(file, at, chunk.clear().limit((int) Math.min(chunk.capacity(), to - at)));
      crc.update(chunk.flip());
    }
    return (int) crc.getValue();
  }
}
