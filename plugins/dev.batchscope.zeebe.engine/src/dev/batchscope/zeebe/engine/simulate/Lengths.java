package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.replay.References;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.Shapes;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceCreationValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.pack.PackEncoder;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Changes;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.HashMap;
import java.util.Map;

/** The length that a logged record has under a run's settings. */
final class Lengths {
  private static final int MIN_COLLECTION_BYTES = 256;
  private static final int MAX_COLLECTIONS = 1 << 16;
  private static final int INDEX_BYTES = 5;
  private static final int EMPTY_DOCUMENT_BYTES = 3;
  private static final long NOT_A_LIST = -1;

  private record Shape(String type, BrokerVersion version) {}

  /** {@code overhead} is the bytes of the record around the list; 0 until it was looked up. */
  private record LastWrite(long length, long overhead) {}

  private final Plan plan;
  private final Records records;
  private final ZeebeRecords details;

  private final References references;
  private final double scale;
  private final boolean incremental;
  private final Map<Shape, Long> releaseGrowth = new HashMap<>();

  private final Long2ObjectLinkedOpenHashMap<LastWrite> variables =
      new Long2ObjectLinkedOpenHashMap<>();

  Lengths(Plan plan, Records records, ZeebeRecords details) {
    this.plan = plan;
    this.records = records;
    this.details = details;

    references =
        switch (plan.referring) {
          case NEVER -> References.none(plan.log);
          case LOG -> References.inLog(plan.run);
          case BATCH, DISTRIBUTION ->
              References.inBatch(plan.run, row -> plan.referring.reaches(records.kind(row)));
        };
    references.keepOutside(ExternalVariables.payloadsOf(plan.log, plan.externalized));
    scale = plan.run.payloadScale();
    incremental =
        plan.run
            .settings()
            .get(EngineSettings.OUTPUT_COLLECTION)
            .filter("incremental"::equals)
            .isPresent();
  }

  long of(long row) {
    long length =
        details.length(row)
            - references.saved(row)
            + (scale == 1 ? 0 : references.growth(row, scale));
    if (incremental && VariableValue.TYPE.test(records.kind(row))) {
      length = Math.min(length, asIncrement(row));
    }
    if (plan.otherVersion.isPresent()) {
      length =
          (losesVariables(row)
                  ? Math.min(length, details.length(row) - variableBytes(row))
                  : length)
              + growth(row);
    }
    return length;
  }

  /** A list that grew is written as the new element and its index. */
  private long asIncrement(long row) {
    long length = details.length(row);
    if (length < MIN_COLLECTION_BYTES) {
      return length;
    }
    long variable = HashCommon.mix(details.scope(row)) + details.name(row).hashCode();
    LastWrite last = variables.get(variable);
    long growth = last == null ? 0 : length - last.length();
    long overhead = last == null ? 0 : last.overhead();
    if (overhead == 0 && growth > 0) {
      overhead =
          VariableValue.VALUE.find(plan.log.frame(row).value()).orElse(Value.nil())
                      instanceof Value.Binary list
                  && Documents.itemsIn(list) > 0
              ? length - list.value().remaining()
              : NOT_A_LIST;
    }
    variables.putAndMoveToLast(variable, new LastWrite(length, overhead));
    if (variables.size() > MAX_COLLECTIONS) {
      variables.removeFirst();
    }
    return growth > 0 && overhead > 0 ? overhead + growth + 1 + INDEX_BYTES : length;
  }

  private boolean losesVariables(long row) {
    Kind kind = records.kind(row);
    return Role.EVENT.test(kind)
        && ((ProcessInstanceCreationValue.CREATED.test(kind)
                && plan.changed(Changes.CREATION_EVENT_WITHOUT_VARIABLES).orElse(false))
            || (JobValue.COMPLETED.test(kind)
                && plan.changed(Changes.COMPLETION_EVENT_WITHOUT_VARIABLES).orElse(false)));
  }

  /** What a record's variables take beyond an empty document. */
  private long variableBytes(long row) {
    Value document = Documents.documentOf(plan.log.frame(row).value());
    return Math.max(0, PackEncoder.sizeOf(document) - EMPTY_DOCUMENT_BYTES);
  }

  /** What the other release's metadata and properties add, at their defaults. */
  private long growth(long row) {
    Kind kind = records.kind(row);
    BrokerVersion version = details.version(row);
    return releaseGrowth.computeIfAbsent(
        new Shape(kind.type(), version),
        unused -> plan.shapes.blankLength(kind) - new Shapes(version).blankLength(kind));
  }
}
