package dev.batchscope.fluid.read.log;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/**
 * How a document's stream stands after its last message. A time is -1 where the capture has none.
 *
 * @param isSequenced whether it holds every message that the service sequenced, with the service's
 *     own
 * @param firstSequence the first message after the last gap, with its {@code firstTime}
 * @param minimumSince the time of the first message with the present minimum sequence number
 * @param slowestClient the client that has seen least of the stream, or empty when none is known to
 *     hold the minimum
 */
public record StreamEnd(
    boolean isSequenced,
    long firstSequence,
    long firstTime,
    long sequence,
    long time,
    long minimumSequence,
    long minimumSince,
    String slowestClient) {
  private static final String NOTE = "streamEnd";

  void write(IndexWriter index) {
    index.note(
        NOTE,
        Stream.of(
                isSequenced,
                firstSequence,
                firstTime,
                sequence,
                time,
                minimumSequence,
                minimumSince,
                slowestClient)
            .map(String::valueOf)
            .toList());
  }

  public static StreamEnd of(Index index) {
    List<String> note = index.note(NOTE);
    IntToLongFunction number = place -> Long.parseLong(note.get(place));
    return new StreamEnd(
        Boolean.parseBoolean(note.get(0)),
        number.applyAsLong(1),
        number.applyAsLong(2),
        number.applyAsLong(3),
        number.applyAsLong(4),
        number.applyAsLong(5),
        number.applyAsLong(6),
        note.get(7));
  }
}
