package dev.batchscope.fluid.analysis;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.Query;
import dev.batchscope.fluid.log.FluidLog;
import dev.batchscope.fluid.wire.Frame;
import dev.batchscope.fluid.wire.Limits;
import dev.batchscope.fluid.wire.Outbox;
import dev.batchscope.fluid.wire.RuntimeOptions;
import dev.batchscope.replay.Gates;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * {@code fit} for a Fluid batch. A refused one is never sequenced, so this is the only way to size
 * it.
 */
@Component(service = Query.class)
public final class BatchFit implements Query.ForSystem {
  private static final Parameter<Long> CLIENT =
      Parameter.size("max-batch-size", "Fluid: the client's maxBatchSizeInBytes. Default: 716800.");
  private static final Parameter<Long> BOXCAR =
      Parameter.size(
          "max-boxcar-size",
          "Fluid: the limit of routerlicious's Kafka producer. Default: 768000.");

  private static final String CLIENT_ID = new UUID(0, 0).toString();

  @Override
  public String name() {
    return "fit";
  }

  @Override
  public String system() {
    return FluidLog.SYSTEM;
  }

  @Override
  public int rank() {
    return 2;
  }

  @Override
  public List<String> description() {
    return List.of(
        "With --system fluid, the payload is an op ({type, contents}), an array of ops, or else a value that one op sets. --limit is the socket's, and the other options default to those of a current client.");
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(
        Gates.PAYLOAD,
        RuntimeOptions.GROUP,
        RuntimeOptions.COMPRESS_FROM,
        RuntimeOptions.CHUNK_BYTES,
        CLIENT,
        BOXCAR);
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    PayloadFile payload = PayloadFile.read(Gates.payloadOf(arguments));
    long chars = payload.ops().stream().mapToLong(String::length).sum();
    long compressFrom = arguments.get(RuntimeOptions.COMPRESS_FROM).orElse(Limits.COMPRESS_FROM);
    var form =
        new Outbox.Form(
            arguments.get(RuntimeOptions.GROUP).orElse(true),
            chars >= compressFrom,
            arguments.get(RuntimeOptions.CHUNK_BYTES).orElse(Limits.CHUNK_CHARS));
    var limits =
        new Limits(
            Limits.CLIENT.or(arguments.get(CLIENT)),
            options.limitOr(Limits.SOCKET),
            Limits.BOXCAR.or(arguments.get(BOXCAR)));
    // Its numbers are those of a young document.
    var sender = new Outbox(CLIENT_ID, 1, 1, limits.client());
    List<Frame> frames = sender.send(payload.ops(), form);
    Gates gates = gatesOf(frames, limits);
    double growth = growth(gatesOf(sender.send(List.of(payload.wrapper()), form), limits), gates);
    // What is compressed and cut has no largest size, so only other payloads are scaled.
    OptionalLong largest =
        frames.size() > 1
            ? OptionalLong.empty()
            : OptionalLong.of((long) (payload.bytes() * growth));
    Table table =
        new TableOf<Frame>("records", "The socket messages")
            .count("messages", "Messages", Frame::messages)
            .count("chars", "Characters", Frame::chars)
            .bytes("chargedBytes", "Socket message", Frame::bytes)
            .bytes("boxcarBytes", "Boxcar (estimate)", Frame::boxcarBytes)
            .of(frames);
    Result.Builder answer =
        gates.answer(gates.gates().get(1), false, payload.bytes(), largest, table);
    if (!form.compressed() && (chars - payload.wrapper().length()) * growth >= compressFrom) {
      answer.say(
          "That is without compression, which begins at "
              + Words.count(compressFrom, "character")
              + ", so more may fit.");
    }
    return answer
        .say(
            "It is sent as "
                + Words.count(payload.ops().size(), "op")
                + " of "
                + Words.count(chars, "character")
                + ", "
                + (form.compressed()
                    ? "compressed"
                    : "below the threshold of compression and so never chunked")
                + ", in "
                + Words.count(frames.size(), "socket message")
                + "."
                + (payload.wrapper().isEmpty()
                    ? ""
                    : " The payload is no op, so it is taken as a value that one op sets."))
        .section("chars", new Value.Whole(chars))
        .build();
  }

  private static Gates gatesOf(List<Frame> frames, Limits limits) {
    return limits.gates(
        Frame.largest(frames, Frame::clientChars),
        Frame.largest(frames, Frame::bytes),
        Frame.largest(frames, Frame::boxcarBytes));
  }

  /** By what factor the payload may grow. What a message costs without it does not grow along. */
  private static double growth(Gates without, Gates with) {
    return IntStream.range(0, with.gates().size())
        .mapToDouble(
            number -> {
              long fixed = without.gates().get(number).needed();
              Gates.Gate gate = with.gates().get(number);
              return (double) Math.max(0, gate.limit().bytes() - fixed)
                  / Math.max(1, gate.needed() - fixed);
            })
        .min()
        .orElseThrow();
  }
}
