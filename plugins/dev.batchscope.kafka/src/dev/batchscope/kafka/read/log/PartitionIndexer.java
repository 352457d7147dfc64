package dev.batchscope.kafka.read.log;

import dev.batchscope.core.Parallel;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DiskUseNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.SegmentReader;
import java.util.List;
import java.util.function.ToLongFunction;

/** Indexes a partition's segments in parallel. */
record PartitionIndexer(
    PartitionFiles partition, KafkaLog.Identity identity, long logStart, Intake intake) {

  private record Scanned(
      SegmentReader.Outcome read, SegmentScan scan, long soundBytes, long indexedBytes) {}

  /** The index has the rows of one segment after another, also where their offsets overlap. */
  Index open() {
    return intake
        .cache()
        .index(
            "kafka "
                + intake.payloadFloor()
                + " "
                + identity.origin()
                + identity.internal()
                + " "
                + logStart,
            SegmentFile.filesOf(partition.segments()),
            this::build);
  }

  private void build(IndexWriter index) {
    List<InputFile> files = SegmentFile.filesOf(partition.segments());
    long fileBytes = files.stream().mapToLong(InputFile::size).sum();
    intake.progress().begin("Indexing " + partition.name(), fileBytes);
    List<Scanned> all =
        Parallel.map(files.size(), number -> scan(index, files.get(number), number));
    DamageNotes.write(
        index, files, all.stream().flatMap(one -> one.read().damage().stream()).toList());
    SegmentScan.write(index, all.stream().map(Scanned::scan).toList());
    ToLongFunction<ToLongFunction<Scanned>> total = figure -> all.stream().mapToLong(figure).sum();
    long framing = BatchHeader.BYTES * total.applyAsLong(one -> one.scan().batches());
    DiskUseNotes.write(
        index,
        total.applyAsLong(Scanned::indexedBytes) - framing,
        framing,
        total.applyAsLong(
            one -> one.read().usedBytes() - one.soundBytes() - one.read().legacyBytes()),
        // Deleted batches are unused space until their segment is removed.
        fileBytes
            - total.applyAsLong(
                one -> one.read().usedBytes() - one.soundBytes() + one.indexedBytes()));
  }

  private Scanned scan(IndexWriter index, InputFile file, int number) {
    try (IndexPart part = index.part(number)) {
      var rows =
          new SegmentIndexer(
              new BatchIndexer(part, intake.payloadFloor(), identity), number, logStart);
      SegmentReader.Outcome read = SegmentReader.read(file, intake.progress(), rows);
      return new Scanned(read, rows.scan(read), rows.soundBytes, rows.indexedBytes);
    }
  }
}
