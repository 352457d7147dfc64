package dev.batchscope.zeebe.model.lines;

import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.read.lines.KnownEntry;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One entry with a known message.
 *
 * @param node empty where it is not known
 * @param partition 0 where the entry names none
 * @param about the exporter, the failed command, the component or the new key
 * @param detail why an exporter failed, the record that did not fit, or the legacy keys
 * @param numbers the message's figures in their order
 */
public record Occurrence(
    BrokerMessage message,
    String node,
    int partition,
    String about,
    String detail,
    List<Long> numbers,
    long time,
    TextLog.Clock clock,
    Ref.ToLine ref) {

  /** Entries of one moment keep the order of their file. */
  public static final Comparator<Occurrence> IN_TIME =
      Comparator.comparingLong(Occurrence::time).thenComparingLong(one -> one.ref().row());

  public long number(int place) {
    return numbers.get(place);
  }

  public Optional<Span> span() {
    return Optional.of(Span.at(time)).filter(unused -> time != Lines.NO_TIME);
  }

  public boolean isAfter(Occurrence other) {
    return IN_TIME.compare(this, other) > 0;
  }

  /** Its partition, on whichever node. */
  public Subject partitionSubject() {
    return partition > 0 ? Subjects.ZEEBE.with(Subject.PARTITION, partition) : Subjects.ZEEBE;
  }

  public Subject subject() {
    return partitionSubject().with(Subject.NODE, node);
  }

  /** Whether a client refused the gRPC message, and not the gateway. */
  public boolean isResponse() {
    return detail.equals(KnownEntry.RESPONSE);
  }
}
