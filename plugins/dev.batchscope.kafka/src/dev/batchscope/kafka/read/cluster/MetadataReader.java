package dev.batchscope.kafka.read.cluster;

import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.RecordType;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.segment.RecordCursor;
import dev.batchscope.kafka.read.segment.SegmentReader;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a cluster's metadata from its newest sound snapshot, and from its log after that. */
record MetadataReader(Intake intake) {
  private static final Pattern SNAPSHOT = Pattern.compile("(0[0-8]\\d{18})-\\d{10}\\.checkpoint");

  /** The offset at which the log goes on after the file, if that is a snapshot. */
  static Optional<Long> endOffsetOf(InputFile file) {
    return Optional.of(SNAPSHOT.matcher(file.fileName()))
        .filter(Matcher::matches)
        .map(name -> Long.valueOf(name.group(1)));
  }

  /** {@code copies} are those of the metadata log. */
  Metadata read(List<InputFile> snapshots, List<KafkaLog> copies) {
    var replay = new MetadataReplay();
    String file = "";
    long next = 0;
    for (InputFile snapshot :
        snapshots.stream()
            .sorted(
                Comparator.comparing((InputFile one) -> endOffsetOf(one).orElseThrow()).reversed())
            .toList()) {
      var attempt = new MetadataReplay();
      if (!file.isEmpty()) {
        intake.skip(
            snapshot, "A snapshot of the cluster's metadata, of which a newer one was read.");
      } else if (readWhole(snapshot, attempt)) {
        intake.claim(snapshot);
        replay = attempt;
        file = snapshot.name();
        next = endOffsetOf(snapshot).orElseThrow();
      } else {
        intake.unreadable(
            snapshot,
            "This snapshot of the cluster's metadata is cut short or damaged. The topics' settings may be missing without it.");
      }
    }
    boolean isUnbroken = true;
    OptionalLong lastHeartbeat = OptionalLong.empty();
    for (KafkaLog log :
        copies.stream().sorted(Comparator.comparingLong(one -> one.offsets().start())).toList()) {
      Records records = log.records();
      boolean[] heartbeats =
          records.kindsThat(kind -> kind.intent().equals(RecordType.NO_OP.name()));
      for (long row = Math.max(0, records.rowAtOrBefore(next - 1)); row < records.count(); row++) {
        intake.progress().check();
        long offset = records.position(row);
        if (heartbeats[records.kindId(row)]) {
          lastHeartbeat = OptionalLong.of(Math.max(lastHeartbeat.orElse(0), records.time(row)));
        } else if (offset >= next && records.kind(row).role().equals("DATA")) {
          replay.add(
              InternalTopic.METADATA.decode(RecordCursor.on(log.bytesOf(row))),
              () -> Ref.to(log, offset));
        }
        isUnbroken &= offset <= next;
        next = Math.max(next, offset + 1);
      }
      file = file.isEmpty() && records.count() > 0 ? log.name() : file;
    }
    return file.isEmpty()
        ? Metadata.NONE
        : replay.finish(file, isUnbroken && next > 0, lastHeartbeat);
  }

  /** A snapshot lies between two control batches, so one that is cut lacks the second. */
  private boolean readWhole(InputFile snapshot, MetadataReplay replay) {
    var endsInControl = new AtomicBoolean();
    intake.progress().begin("Reading " + snapshot.fileName(), snapshot.size());
    SegmentReader.Outcome read =
        SegmentReader.read(
            snapshot,
            intake.progress(),
            (header, body, fileOffset) -> {
              endsInControl.set(header.isControl() && fileOffset > 0);
              for (var cursor = new RecordCursor(body.array(), body.position(), body.limit());
                  !header.isControl() && cursor.advance(); ) {
                replay.add(
                    InternalTopic.METADATA.decode(cursor),
                    () -> new Ref.ToFile(snapshot.name(), fileOffset));
              }
            });
    return read.damage().isEmpty() && endsInControl.get();
  }
}
