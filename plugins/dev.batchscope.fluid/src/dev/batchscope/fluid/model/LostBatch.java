package dev.batchscope.fluid.model;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.fluid.read.log.FluidColumns;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A batch of which the stream holds only a part, so that it never took effect there.
 *
 * @param wireBytes the size of the socket messages that did arrive
 * @param chunks how many of its {@code totalChunks} arrived, or 0 if it was not chunked
 * @param senderLeft true if its sender left before the last part. Otherwise the stream starts, ends
 *     or has a gap inside it.
 */
public record LostBatch(
    long connection,
    String clientId,
    long firstSequence,
    long lastSequence,
    Optional<Span> span,
    long messages,
    long wireBytes,
    long chunks,
    long totalChunks,
    boolean senderLeft) {
  /** In the order in which they were given up. The log must be Fluid's. */
  public static Stream<LostBatch> allIn(Log log) {
    var columns = new Columns(log);
    return columns
        .rows(FluidColumns.LOST)
        .mapToObj(
            row ->
                new LostBatch(
                    columns.number(FluidColumns.LOST_CONNECTION, row),
                    columns.text(FluidColumns.LOST_CLIENT_ID, row),
                    columns.number(FluidColumns.LOST_FIRST, row),
                    columns.number(FluidColumns.LOST_LAST, row),
                    Optional.of(
                            Span.between(
                                columns.number(FluidColumns.LOST_FIRST_TIME, row),
                                columns.number(FluidColumns.LOST_LAST_TIME, row)))
                        .filter(span -> span.from() >= 0),
                    columns.number(FluidColumns.LOST_MESSAGES, row),
                    columns.number(FluidColumns.LOST_BYTES, row),
                    columns.number(FluidColumns.LOST_CHUNKS, row),
                    columns.number(FluidColumns.LOST_TOTAL_CHUNKS, row),
                    columns.flag(FluidColumns.LOST_SENDER_LEFT, row)));
  }

  public String describe() {
    String parts =
        chunks > 0
            ? chunks + " of " + Words.count(totalChunks, "chunk")
            : Words.count(messages, "part");
    return String.format(
        Locale.ROOT,
        "Client '%s' (connection %d) sent %s at sequence numbers %d to %d",
        clientId,
        connection,
        parts,
        firstSequence,
        lastSequence);
  }
}
