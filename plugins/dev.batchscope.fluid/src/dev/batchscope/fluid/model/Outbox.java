package dev.batchscope.fluid.model;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.model.Limit;
import dev.batchscope.fluid.read.wire.BatchForm;
import dev.batchscope.fluid.read.wire.Envelope;
import dev.batchscope.fluid.read.wire.Frame;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import dev.batchscope.fluid.read.wire.Packing;
import dev.batchscope.replay.Chunker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends a batch as a client from 2.0 on does: it groups, then compresses, then chunks. */
public record Outbox(
    String clientId, long clientSequence, long referenceSequence, Limit clientLimit) {
  private static final String LZ4 = "lz4";
  private static final String FIRST = "{\"batch\":true}";
  private static final String LAST = "{\"batch\":false}";

  public List<Frame> send(List<String> ops, BatchForm form) {
    boolean grouped = form.grouped() && ops.size() != 1;
    List<String> contents = grouped ? List.of(group(ops)) : ops;
    IntFunction<@Nullable String> metadata =
        place -> grouped ? "{\"groupedOpCount\":" + ops.size() + "}" : marker(place, ops.size());
    List<Frame> frames = new ArrayList<>();
    Frame frame = Frame.empty(clientId);
    for (int place = 0; place < contents.size(); place++) {
      if (!form.compressed()) {
        frame = frame.plus(message(place, contents.get(place), metadata.apply(place), ""));
      } else if (place == 0) {
        frame =
            frame.plus(
                sendPacked(
                    Packing.pack(contents),
                    contents.size(),
                    metadata.apply(0),
                    form.chunkChars(),
                    frames));
      } else {
        frame = frame.plus(message(frames.size() + place, null, metadata.apply(place), ""));
      }
    }
    frames.add(frame);
    return frames;
  }

  /** Sends whole ops in parts of a bounded size, which today's server does not allow. */
  public List<Frame> sendInParts(List<String> ops, Chunker bounds) {
    List<Frame> frames = new ArrayList<>();
    Frame part = Frame.empty(clientId);
    for (int place = 0; place < ops.size(); place++) {
      Envelope message = message(place, ops.get(place), marker(place, ops.size()), "");
      Frame longer = part.plus(message);
      if (part.messages() > 0
          && (longer.bytes() > bounds.maxBytes() || longer.messages() > bounds.maxRecords())) {
        frames.add(part);
        longer = Frame.empty(clientId).plus(message);
      }
      part = longer;
    }
    frames.add(part);
    return frames;
  }

  /** Adds a frame for each chunk but the last, and returns the message that is left. */
  private Envelope sendPacked(
      String packed, int messages, @Nullable String metadata, long chunkChars, List<Frame> frames) {
    if (packed.length() - Packing.WRAPPER_CHARS <= chunkChars) {
      return message(0, packed, metadata, LZ4);
    }
    int size = (int) chunkChars;

    // A batch at the client's limit ends in an empty chunk, to leave room for the placeholders.
    boolean atLimit =
        new Frame(0, messages, messages, (long) packed.length() - Packing.WRAPPER_CHARS)
                .clientChars()
            >= clientLimit.bytes();
    int total = (packed.length() + size - 1) / size + (atLimit ? 1 : 0);
    for (int id = 1; id < total; id++) {
      frames.add(
          Frame.empty(clientId)
              .plus(
                  message(
                      id - 1,
                      chunk(
                          id,
                          total,
                          packed.substring((id - 1) * size, Math.min(packed.length(), id * size)),
                          ""),
                      null,
                      "")));
    }
    String original =
        (metadata == null ? "" : ",\"originalMetadata\":" + metadata)
            + ",\"originalCompression\":\"lz4\",\"originalType\":\"component\"";
    return message(
        total - 1,
        chunk(total, total, atLimit ? "" : packed.substring((total - 1) * size), original),
        metadata == null ? "{}" : metadata,
        "");
  }

  private static String chunk(int id, int total, String slice, String more) {
    return "{\"type\":\"chunkedOp\",\"contents\":{\"chunkId\":"
        + id
        + ",\"contents\":"
        + JavaScriptJson.quote(slice)
        + ",\"totalChunks\":"
        + total
        + more
        + "}}";
  }

  private static String group(List<String> ops) {
    return IntStream.range(0, ops.size())
        .mapToObj(
            place -> {
              String marker = marker(place, ops.size());
              return "{\"contents\":"
                  + ops.get(place)
                  + (marker == null ? "" : ",\"metadata\":" + marker)
                  + "}";
            })
        .collect(joining(",", "{\"type\":\"groupedBatch\",\"contents\":[", "]}"));
  }

  private static @Nullable String marker(int place, int ops) {
    if (ops == 1) {
      return null;
    }
    return place == 0 ? FIRST : place == ops - 1 ? LAST : null;
  }

  private Envelope message(
      int place, @Nullable String contents, @Nullable String metadata, String compression) {
    return new Envelope(
        Envelope.OP, clientSequence + place, referenceSequence, contents, metadata, compression);
  }
}
