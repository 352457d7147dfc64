package dev.batchscope.kafka.read.log;

import dev.batchscope.core.InputException;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.io.FileBytes;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.segment.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;

/**
 * Fetches a partition's batches and records from its segments. It keeps the latest batch
 * decompressed. For one thread.
 */
final class BatchReader {
  private final List<InputFile> segments;
  private final Batches batches;
  private final ColumnReader locators;
  private final ColumnReader sizes;
  private final ColumnReader segmentNumbers;
  private final ColumnReader fileOffsets;
  private final ColumnReader baseOffsets;
  private final ColumnReader controls;
  private long latest = -1;
  private ByteBuffer records = ByteBuffer.allocate(0);

  BatchReader(Index index, List<InputFile> segments) {
    this.segments = segments;
    batches = new Batches(index);
    locators = index.reader(Records.LOCATOR);
    sizes = index.reader(Records.BYTES);
    segmentNumbers = index.reader(KafkaColumns.SEGMENT);
    fileOffsets = index.reader(KafkaColumns.FILE_OFFSET);
    baseOffsets = index.reader(KafkaColumns.BASE_OFFSET);
    controls = index.reader(KafkaColumns.CONTROL);
  }

  byte[] bytesOf(long row) {
    long batch = batches.ofRow(row);
    if (batch != latest) {
      records = read(batch).records();
      latest = batch;
    }
    int from = records.position() + locators.getInt(row);
    return Arrays.copyOfRange(records.array(), from, from + sizes.getInt(row));
  }

  KafkaLog.StoredBatch read(long batch) {
    InputFile file = segments.get(segmentNumbers.getInt(batch));
    try (FileChannel channel = FileChannel.open(file.path())) {
      long at = fileOffsets.get(batch);
      int size = (int) batches.bytes(batch);
      // The cleaner of a running broker puts another file under a segment's name.
      var header =
          at + size > channel.size() ? null : new BatchHeader(FileBytes.read(channel, at, size), 0);
      if (header == null
          || header.size() != size
          || header.baseOffset() != baseOffsets.get(batch)
          || !header.checksumMatches()) {
        throw new InputException(file.name() + " has changed since it was opened. Open it again.");
      }
      return new KafkaLog.StoredBatch(file, at, header, header.body());
    } catch (IOException failure) {
      throw new InputException(file.name(), failure);
    }
  }

  boolean isControl(long row) {
    return controls.get(batches.ofRow(row)) != 0;
  }
}
