package dev.batchscope.fluid.read.wire;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One socket message, with the sizes that the client and Kafka measure for it.
 *
 * @param opMessages those of its messages whose type is {@code op}
 * @param chars the characters in the contents of all its messages
 */
public record Frame(long bytes, int messages, int opMessages, long chars) {
  /** What the client adds for each message when it guesses the socket size. */
  private static final int CLIENT_OVERHEAD = 200;

  // Measured with UUIDs as ids and a tenant of 11 characters.
  private static final int BOXCAR_OVERHEAD = 50;
  private static final int BOXCAR_OVERHEAD_EACH = 189;

  public static Frame empty(String clientId) {
    return new Frame(
        JavaScriptJson.utf8Bytes("42[\"submitOp\"," + JavaScriptJson.quote(clientId) + ",[[]]]"),
        0,
        0,
        0);
  }

  public Frame plus(Envelope message) {
    return new Frame(
        bytes + message.bytes() + Math.min(1, messages),
        messages + 1,
        opMessages + (message.type().equals(Envelope.OP) ? 1 : 0),
        chars + message.chars());
  }

  /** What a client from 2.0 on compares with {@code maxBatchSizeInBytes}. */
  public long clientChars() {
    return chars + (long) CLIENT_OVERHEAD * messages;
  }

  /** An estimate, since the tenant's name and sampled traces are not in an op stream. */
  public long boxcarBytes() {
    return bytes + BOXCAR_OVERHEAD + (long) BOXCAR_OVERHEAD_EACH * messages;
  }

  public static long largest(List<Frame> frames, ToLongFunction<Frame> size) {
    return frames.size() == 1
        ? size.applyAsLong(frames.get(0))
        : frames.stream().mapToLong(size).max().orElse(0);
  }
}
