package dev.batchscope.analysis.model;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Value;
import java.util.Optional;

/** Finds the field that holds a part of a payload. */
final class FieldPath {
  private FieldPath() {}

  /** It is empty for a whole payload. */
  static String of(Log log, long part) {
    Payloads payloads = log.payloads();
    int offset = payloads.offset(part);
    return payloads
        .in(payloads.holder(part))
        .filter(
            whole ->
                payloads.isPart(part)
                    && !payloads.isPart(whole)
                    && payloads.offset(whole) <= offset
                    && offset < payloads.offset(whole) + payloads.bytes(whole))
        .mapToObj(
            whole ->
                within(log.decodePayload(whole), log.decodePayload(part), payloads.bytes(part))
                    .orElse(""))
        .findFirst()
        .orElse("")
        .replaceFirst("^\\.", "");
  }

  private static Optional<String> within(Value outer, Value wanted, int bytes) {
    for (Value.Member member : outer.members()) {
      // A field that is smaller than the part cannot hold it.
      if (member.bytes() < 0 || member.bytes() >= bytes) {
        Optional<String> inner =
            isSame(member.value(), wanted)
                ? Optional.of("")
                : within(member.value(), wanted, bytes);
        if (inner.isPresent()) {
          return Optional.of(
              (outer instanceof Value.Items ? "[]" : "." + member.name()) + inner.get());
        }
      }
    }
    return Optional.empty();
  }

  /** A string in JSON is a part with its escapes, and in its payload without them. */
  private static boolean isSame(Value member, Value part) {
    return (member instanceof Value.Text
            && part instanceof Value.Text
            && part.text().contains("\\"))
        ? member.text().startsWith(part.text().substring(0, part.text().indexOf('\\')))
            && member.text().length() >= part.text().length() / 6
        : member.equals(part);
  }
}
