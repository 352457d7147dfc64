package dev.batchscope.replay;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.payload.Copies;
import dev.batchscope.core.payload.Payloads;
import java.util.BitSet;
import java.util.List;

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
    long saved = 0;
    for (long payload = repeats.isEmpty() ? -1 : holders.floor(row);
        payload >= 0 && holders.get(payload) == row;
        payload--) {
      saved += repeats.get((int) payload) ? payloads.bytes(payload) - REFERENCE_BYTES : 0;
    }
    return saved;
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
