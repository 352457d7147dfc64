package dev.batchscope.analysis.model;

import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import java.util.List;
import java.util.Locale;

/**
 * The copies of one payload.
 *
 * @param examples the earliest copies, those in logs first
 * @param timesSent how often clients sent it to the channel that got it most often
 * @param timesRefetched how often it was fetched with work that had been handed out before
 * @param redundantBytes those of all copies in logs but one. Where the logs repeat nothing, they
 *     are those of all copies in each family of a store but one, since a system keeps a value in
 *     several families on purpose.
 * @param sentCopies the copies that clients sent. The system wrote the others.
 * @param savableBytes what references would save, with one copy left in each log and each store
 * @param mostInOneBatch how many copies share {@code fullestBatch}, where they count against the
 *     limit together
 */
public record DuplicateGroup(
    List<Example> examples,
    int payloadBytes,
    long logCopies,
    long storeCopies,
    long timesSent,
    long timesRefetched,
    long redundantBytes,
    Cause cause,
    long sentCopies,
    long savableBytes,
    int mostInOneBatch,
    Ref fullestBatch) {
  /** A reference and the request that resolves it cost about as much as a smaller payload. */
  public static final int MIN_REFERABLE_BYTES = 1024;

  /** One retry is everyday life, so work must be handed out again this often to be a cause. */
  public static final int MIN_REFETCHES = 2;

  /** Why a payload recurs. */
  public enum Cause {
    /** The system copies what was sent once. */
    BY_DESIGN,
    /** Clients send it to one channel again and again. */
    RESENT,
    /** Workers fetch it again and again. */
    REFETCHED,
    /** Clients or workers repeat it, but it is too small for a reference to pay. */
    SMALL,
    /** It was sent once to each of several channels. */
    SPREAD,
    /** Only the state shows it, which does not tell who wrote it. */
    IN_STATE;

    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * One copy.
   *
   * @param payload its row in the source's payloads
   * @param holder the row of its record, or the place of its family in the store
   */
  public record Example(IndexedSource source, long payload, long holder) {
    public Ref ref() {
      return source instanceof Store store
          ? new Ref.ToFamily(store.name(), store.families().get((int) holder).name())
          : new Ref.ToRecord(source.name(), ((Log) source).records().position(holder));
    }

    /** The kind of record that holds it, or {@code the state}. */
    public String place() {
      return source instanceof Log log ? log.records().kind(holder).title() : "the state";
    }
  }

  public Example first() {
    return examples.get(0);
  }

  /** What its system calls this kind of payload. */
  public String noun() {
    return first().source().payloads().noun(first().payload());
  }

  /** {@code variable 'order'}. */
  public String label() {
    return first().source().payloads().label(first().payload());
  }

  /** It is nil for a payload that no log holds. */
  public Value content() {
    return first().source() instanceof Log log ? log.decodePayload(first().payload()) : Value.nil();
  }

  /** Whether the redundant copies are in logs, and not in a state. */
  public boolean isRepeatedInLogs() {
    return logCopies > 1;
  }

  /**
   * Where a part lies in its payload, such as {@code items[].photo}. The names in it are content.
   */
  public String path() {
    return first().source() instanceof Log log ? FieldPath.of(log, first().payload()) : "";
  }
}
