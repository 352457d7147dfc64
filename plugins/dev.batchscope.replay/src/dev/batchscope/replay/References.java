package dev.batchscope.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.payload.Copies;
import dev.batchscope.core.payload.Payloads;
import java.io.ByteArrayOutputStream;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** What records would save if each payload were written once and referred to afterwards. */
public final class References {
  /** A 16-byte hash behind a 2-byte header. */
  public static final int REFERENCE_BYTES = 18;

  private final ColumnReader holders;
  private final Payloads payloads;
  private final BitSet repeats = new BitSet();

  private References(Log log) {
    payloads = log.payloads();
    holders = payloads.holders();
  }

  /** Saves nothing unless the run asks for references. */
  public static References of(Run run) {
    var references = new References(run.log());
    if (run.isOn(CommonSettings.REFERENCES)) {
      Copies.visit(
          run.opened(),
          List.of(run.log()),
          Math.max(run.options().minPayload(), REFERENCE_BYTES + 1),
          run.progress(),
          references.new RepeatMarker());
    }
    return references;
  }

  /** The bytes by which a record shrinks. */
  public long saved(long row) {
    if (repeats.isEmpty()) {
      return 0;
    }
    var saved = new LongSummaryStatistics();
    repeatsIn(row, payload -> saved.accept((long) payloads.bytes(payload) - REFERENCE_BYTES));
    return saved.getSum();
  }

  public boolean savesAnything() {
    return !repeats.isEmpty();
  }

  /** A stretch of a record's bytes, with a reference in place of each repeated payload in it. */
  public byte[] apply(long row, byte[] record, int from, int to) {
    var replaced = new TreeMap<Integer, Long>();
    repeatsIn(row, payload -> replaced.put(payloads.offset(payload), payload));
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

  private void repeatsIn(long row, LongConsumer action) {
    for (long payload = repeats.isEmpty() ? -1 : holders.floor(row);
        payload >= 0 && holders.get(payload) == row;
        payload--) {
      if (repeats.get((int) payload)) {
        action.accept(payload);
      }
    }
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
