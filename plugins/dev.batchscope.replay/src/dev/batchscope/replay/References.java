package dev.batchscope.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Copies;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Records;
import java.io.ByteArrayOutputStream;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** What records would save if each payload were written once and referred to afterwards. */
public final class References {
  /** A 16-byte hash behind a 2-byte header. */
  public static final int REFERENCE_BYTES = 18;

  /** A key or an address of something that the application has stored elsewhere. */
  public static final int EXTERNAL_BYTES = 64;

  private final Records records;
  private final Payloads payloads;
  private final BitSet repeats = new BitSet();
  private final BitSet external = new BitSet();

  private References(Log log) {
    records = log.records();
    payloads = log.payloads();
  }

  /** Saves nothing. */
  public static References none(Log log) {
    return new References(log);
  }

  /** Saves nothing unless the run asks for references. */
  public static References of(Run run) {
    return run.isOn(CommonSettings.REFERENCES) ? inLog(run) : none(run.log());
  }

  /** Refers to any earlier copy in the log. */
  public static References inLog(Run run) {
    var references = new References(run.log());
    Copies.visit(
        run.opened(),
        List.of(run.log()),
        minBytes(run),
        run.progress(),
        references.new RepeatMarker());
    return references;
  }

  /** Refers only to an earlier copy in the same batch, and only from the rows that pass a test. */
  public static References inBatch(Run run, LongPredicate referring) {
    var references = new References(run.log());
    Payloads payloads = references.payloads;
    Batches batches = run.log().batches();
    Set<Long> seen = new HashSet<>();
    long endRow = 0;
    for (long payload = 0; payload < payloads.count(); payload++) {
      run.progress().check();
      long row = payloads.holder(payload);
      if (row >= endRow) {
        seen = new HashSet<>();
        endRow = batches.endRow(batches.ofRow(row));
      }
      if (!payloads.isPart(payload)
          && payloads.bytes(payload) >= minBytes(run)
          && !seen.add(payloads.hashLow(payload))
          && referring.test(row)) {
        references.repeats.set(Math.toIntExact(payload));
      }
    }
    return references;
  }

  private static int minBytes(Run run) {
    return Math.max(run.options().minPayload(), REFERENCE_BYTES + 1);
  }

  /** Stores some payloads elsewhere, so that not even their first copy is written. */
  public void keepOutside(LongStream chosen) {
    chosen.forEach(payload -> external.set(Math.toIntExact(payload)));
  }

  /** The bytes by which a record grows when the payloads that it still holds are scaled. */
  public long growth(long row, double scale) {
    long held =
        payloads
                .in(row)
                .filter(payload -> !payloads.isPart(payload) && !external.get((int) payload))
                .map(payloads::bytes)
                .sum()
            - (repeats.isEmpty() ? 0 : repeatsIn(row).map(payloads::bytes).sum());
    return Math.round(Math.max(0, held) * (scale - 1));
  }

  /** The bytes by which a record shrinks. */
  public long saved(long row) {
    return (repeats.isEmpty()
            ? 0
            : repeatsIn(row).map(payload -> payloads.bytes(payload) - REFERENCE_BYTES).sum())
        + (external.isEmpty()
            ? 0
            : externalIn(row)
                .map(payload -> Math.max(0, payloads.bytes(payload) - EXTERNAL_BYTES))
                .sum());
  }

  /** Some rows with the sizes that they are left with. */
  public List<Anatomies.Part> parts(long from, long to) {
    return LongStream.range(from, to)
        .mapToObj(
            row -> Anatomies.Part.logged(records.position(row), records.bytes(row) - saved(row)))
        .toList();
  }

  public boolean savesAnything() {
    return !repeats.isEmpty();
  }

  /** A stretch of a record's bytes, with a reference in place of each repeated payload in it. */
  public byte[] apply(long row, byte[] record, int from, int to) {
    var replaced = new TreeMap<Integer, Long>();
    repeatsIn(row).forEach(payload -> replaced.put(payloads.offset(payload), payload));
    var out = new ByteArrayOutputStream(to - from);
    int at = from;
    for (long payload : replaced.values()) {
      if (payloads.offset(payload) >= at) {
        out.write(record, at, payloads.offset(payload) - at);
        out.writeBytes(
            ("#:" + HexFormat.of().toHexDigits(payloads.hashLow(payload))).getBytes(US_ASCII));
        at = payloads.offset(payload) + payloads.bytes(payload);
      }
    }
    out.write(record, at, to - at);
    return out.toByteArray();
  }

  private LongStream repeatsIn(long row) {
    return payloads
        .in(row)
        .filter(
            payload ->
                repeats.get((int) payload)
                    && (external.isEmpty()
                        || externalIn(row).noneMatch(outer -> holds(outer, payload))));
  }

  private LongStream externalIn(long row) {
    return payloads.in(row).filter(payload -> external.get((int) payload));
  }

  private boolean holds(long outer, long inner) {
    return payloads.offset(inner) >= payloads.offset(outer)
        && payloads.offset(inner) < payloads.offset(outer) + payloads.bytes(outer);
  }

  private final class RepeatMarker implements Copies.Visitor {
    private long earliest = -1;

    @Override
    public void copy(Copies.Copy copy) {
      if (earliest >= 0) {
        repeats.set(Math.toIntExact(Math.max(earliest, copy.payload())));
      }
      earliest = earliest < 0 ? copy.payload() : Math.min(earliest, copy.payload());
    }

    @Override
    public void endOfPayload() {
      earliest = -1;
    }
  }
}
