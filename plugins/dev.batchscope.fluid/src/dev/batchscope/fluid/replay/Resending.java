package dev.batchscope.fluid.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.fluid.log.FluidLog;
import dev.batchscope.fluid.log.SentBatches;
import dev.batchscope.fluid.wire.Frame;
import dev.batchscope.fluid.wire.Limits;
import dev.batchscope.fluid.wire.Outbox;
import dev.batchscope.fluid.wire.Packing;
import dev.batchscope.fluid.wire.RuntimeOptions;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** One run over a document. An option that is not set stays as the stream shows it. */
final class Resending {
  private final Run run;
  private final Tally tally;
  private final Records records;
  private final Batches batches;
  private final SentBatches sent;
  private final References references;
  private final Optional<Boolean> group;
  private final Optional<Long> compressFrom;
  private final Optional<Long> chunkChars;
  private final long mostOps;
  private final boolean interleave;
  private final long usualChunkChars;
  private final Remapping remapping = new Remapping();
  private long uncut;

  Resending(Run run, Tally tally) {
    this.run = run;
    this.tally = tally;
    records = run.log().records();
    batches = run.log().batches();
    sent = ((FluidLog) run.log()).sent();
    references = References.of(run);
    group = run.settings().get(RuntimeOptions.GROUP);
    compressFrom = run.settings().get(RuntimeOptions.COMPRESS_FROM);
    chunkChars = run.settings().get(RuntimeOptions.CHUNK_BYTES);
    mostOps = run.settings().get(CommonSettings.CHUNK_RECORDS).orElse(Long.MAX_VALUE);
    interleave = run.isOn(FluidSimulator.INTERLEAVE);
    usualChunkChars =
        LongStream.range(0, batches.count())
            .mapToObj(sent::form)
            .filter(Outbox.Form::compressed)
            .mapToLong(Outbox.Form::chunkChars)
            .min()
            .orElse(Long.MAX_VALUE);
  }

  void run() {
    tally.sent(0, 0);
    for (long batch = 0; batch < batches.count(); batch++) {
      run.progress().check();
      long end = batches.endRow(batch);
      long step = interleave ? Integer.MAX_VALUE : Math.min(mostOps, Integer.MAX_VALUE);
      long from = batches.firstRow(batch);
      do {
        send(batch, from, Math.min(end, from + step));
        from += step;
      } while (from < end);
    }
    // Their ops cannot be read, so they cost what they did.
    sent.lost().forEach(lost -> tally.sent(lost.messages(), lost.wireBytes()));
    if (interleave) {
      sent.lost().filter(SentBatches.Lost::senderLeft).forEach(remapping::drop);
      tally.add("droppedBatches", sent.lost().filter(SentBatches.Lost::senderLeft).count());
      tally.add(remapping.table(run.log()));
    }
    if (uncut > 0) {
      tally.note(
          "chunk-bytes left "
              + Words.count(uncut, "larger batch")
              + " whole, because only compressed ones are cut. Set compress-from too.");
    }
  }

  private void send(long batch, long from, long to) {
    List<Frame> recorded = sent.frames(batch);
    long saved = LongStream.range(from, to).map(references::saved).sum();
    boolean sameOps = saved == 0 && to - from == batches.records(batch);
    List<String> ops = sameOps ? List.of() : opsOf(from, to);
    Supplier<List<String>> text = () -> sameOps ? opsOf(from, to) : ops;
    Outbox.Form before = sent.form(batch);
    Outbox.Form form =
        formOf(
            before,
            to - from,
            batches.records(batch),
            sameOps ? sent.chars(batch) : ops.stream().mapToLong(String::length).sum());

    boolean sameCut =
        !form.compressed()
            || (form.chunkChars() == before.chunkChars()
                || (recorded.size() == 1
                    && recorded.get(0).chars() - Packing.WRAPPER_CHARS <= form.chunkChars()));
    List<Frame> frames =
        sameOps
                && sameCut
                && form.grouped() == before.grouped()
                && form.compressed() == before.compressed()
            ? recorded
            : sent.outbox(batch).send(text.get(), form);
    var parts = new Chunker(chunkChars.orElse(Limits.CHUNK_CHARS), mostOps);
    if (interleave
        && !form.compressed()
        && to - from > 1
        && (Frame.largest(frames, Frame::bytes) > parts.mostBytes() || to - from > mostOps)) {
      frames = sent.outbox(batch).sendInParts(text.get(), parts);
    }
    long charged = Frame.largest(frames, Frame::bytes);
    uncut +=
        !form.compressed() && !interleave && charged > chunkChars.orElse(Long.MAX_VALUE) ? 1 : 0;
    if (interleave && (frames.size() > 1 || sent.isInterleaved(batch))) {
      remapping.add(sent, batch, frames.size(), from + 1, to);
    }
    long row = Math.min(from, records.count() - 1);
    tally.sent(
        frames.stream().mapToLong(Frame::opMessages).sum(),
        frames.stream().mapToLong(Frame::bytes).sum());
    tally.batch(
        records.position(row),
        (double) records.time(row),
        (int) (to - from),
        LongStream.range(from, to).map(records::bytes).sum() - saved,
        charged,
        charged);
    trace(records.position(row), frames, () -> references.parts(from, to));
  }

  /** The socket's limit applies to each message, so a batch in several is drawn as those. */
  private void trace(long position, List<Frame> frames, Supplier<List<Anatomies.Part>> ops) {
    for (int number = 0; number < frames.size(); number++) {
      long bytes = frames.get(number).bytes();
      String label = "Socket message " + (number + 1) + " of " + frames.size();
      tally.trace(
          position,
          frames.size() == 1
              ? ops
              : () -> List.of(new Anatomies.Part(position, bytes, label, List.of())),
          bytes);
    }
  }

  private Outbox.Form formOf(Outbox.Form before, long ops, long opsBefore, long chars) {
    // No setting wraps fewer than two ops, but a stream may hold such groups.
    return new Outbox.Form(
        ops > 1 ? group.orElse(before.grouped()) : ops == opsBefore && before.grouped(),
        compressFrom.map(least -> chars >= least).orElse(before.compressed()),
        chunkChars.orElse(before.compressed() ? before.chunkChars() : usualChunkChars));
  }

  private List<String> opsOf(long from, long to) {
    return LongStream.range(from, to)
        .mapToObj(
            row -> {
              byte[] op = run.log().bytesOf(row);
              return new String(references.apply(row, op, 0, op.length), UTF_8);
            })
        .toList();
  }
}
