package dev.batchscope.fluid.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.fluid.model.FluidLimits;
import dev.batchscope.fluid.model.LostBatch;
import dev.batchscope.fluid.model.PayloadFile;
import dev.batchscope.fluid.model.RuntimeOptions;
import dev.batchscope.fluid.model.SentBatches;
import dev.batchscope.fluid.read.wire.BatchForm;
import dev.batchscope.fluid.read.wire.Frame;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import dev.batchscope.fluid.read.wire.Packing;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Load;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One simulated run over a document. An option that is not set stays as the stream shows it. */
final class Resending {
  /** A copy of a batch comes at most so long after it, so that a burst stays a burst. */
  private static final double MAX_SHIFT_MILLIS = 1000;

  private final Run run;
  private final DocumentFacts facts;
  private final Tally tally;
  private final Records records;
  private final Batches batches;
  private final SentBatches sent;
  private final References references;
  private final Transport transport;
  private final Load load;
  private final double scale;
  private final Optional<Boolean> group;
  private final Optional<Long> compressFrom;
  private final Optional<Long> chunkChars;
  private final long blobsFrom;
  private final long maxOps;
  private final boolean interleave;
  private final Remapping remapping = new Remapping();
  private long notChunked;

  /**
   * Ops that are flushed together.
   *
   * @param batch the logged batch whose sender they have
   * @param recorded the socket messages, where these are the unchanged ops of that whole batch
   * @param growth the factor by which the run's payloads make the ops longer than their text
   */
  private record Flush(
      long batch,
      long row,
      int count,
      long bytes,
      double growth,
      Supplier<List<String>> ops,
      BatchForm form,
      Optional<List<Frame>> recorded) {}

  Resending(Run run, DocumentFacts facts, Tally tally) {
    this.run = run;
    this.facts = facts;
    this.tally = tally;
    records = run.log().records();
    batches = run.log().batches();
    sent = SentBatches.of(run.log());
    references = References.of(run);
    transport = new Transport(run, facts, tally);
    load = Load.of(run);
    scale = run.payloadScale();
    group = run.settings().get(RuntimeOptions.GROUP);
    compressFrom = run.settings().get(RuntimeOptions.COMPRESS_FROM);
    chunkChars = run.settings().get(RuntimeOptions.CHUNK_BYTES);
    blobsFrom = run.settings().get(RuntimeOptions.BLOBS_FROM).orElse(Long.MAX_VALUE);
    maxOps = run.settings().get(CommonSettings.CHUNK_RECORDS).orElse(Long.MAX_VALUE);
    interleave = run.isOn(FluidSimulator.INTERLEAVE);
  }

  void run() {
    long step = interleave ? Integer.MAX_VALUE : Math.min(maxOps, Integer.MAX_VALUE);
    for (long batch = 0; batch < batches.count(); batch++) {
      run.progress().check();
      long from = batches.firstRow(batch);
      long end = batches.endRow(batch);
      if (run.covers(timeOf(from))) {
        do {
          send(
              logged(batch, from, Math.min(end, from + step)),
              load.copies(batch),
              timeOf(end) - timeOf(from),
              false);
          from += step;
        } while (from < end);
      }
    }
    List<String> refused = run.refusedPayload().isPresent() ? facts.refusedOps() : List.of();
    for (long from = 0; from < refused.size(); from += step) {
      send(
          added(refused.subList((int) from, (int) Math.min(refused.size(), from + step))),
          1,
          0,
          true);
    }
    transport.finish();
    // The ops of a lost batch cannot be read, so it keeps its recorded size.
    List<LostBatch> lost =
        run.time().equals(Run.ALWAYS) ? LostBatch.allIn(run.log()).toList() : List.of();
    lost.forEach(batch -> tally.sent(batch.messages(), batch.wireBytes()));
    if (interleave) {
      lost.stream().filter(LostBatch::senderLeft).forEach(remapping::drop);
      tally.add("droppedBatches", lost.stream().filter(LostBatch::senderLeft).count());
      tally.add(remapping.table(run.log()));
    }
    if (notChunked > 0) {
      tally.note(
          "chunk-bytes left "
              + Words.count(notChunked, "larger batch")
              + " in one piece, because the client chunks only compressed batches. Set compress-from too.");
    }
    if (blobsFrom < Long.MAX_VALUE) {
      tally.notModelled(
          "A blob is uploaded to storage before its op is sent, and every reader fetches it from there.");
    }
  }

  private long timeOf(long row) {
    return records.time(Math.min(row, records.count() - 1));
  }

  private Flush logged(long batch, long from, long to) {
    int count = (int) (to - from);
    BatchForm before = sent.form(batch);
    boolean sameOps =
        count == batches.records(batch)
            && LongStream.range(from, to)
                .allMatch(row -> references.saved(row) == 0 && !isBlob(records.bytes(row)));
    long bytes =
        LongStream.range(from, to).map(row -> records.bytes(row) - references.saved(row)).sum();
    // No setting wraps fewer than two ops, but a stream may hold such groups.
    boolean grouped =
        count > 1
            ? group.orElse(before.grouped())
            : count == batches.records(batch) && before.grouped();
    if (sameOps) {
      return new Flush(
          batch,
          from,
          count,
          Math.round(scale * bytes),
          scale,
          () -> opsOf(from, to),
          formOf(grouped, before, scale * sent.chars(batch)),
          Optional.of(sent.frames(batch)));
    }
    return changed(batch, from, opsOf(from, to), grouped, before);
  }

  /** It is sent as the document's other batches are. */
  private Flush added(List<String> ops) {
    long chars = ops.stream().mapToLong(String::length).sum();
    var usual =
        new BatchForm(
            facts.groups(),
            facts.compresses() && chars >= RuntimeOptions.DEFAULT_COMPRESS_FROM,
            facts.usualChunkChars());
    return changed(
        batches.count() - 1,
        records.count() - 1,
        ops,
        ops.size() > 1 && group.orElse(usual.grouped()),
        usual);
  }

  private Flush changed(
      long batch, long row, List<String> whole, boolean grouped, BatchForm before) {
    List<String> ops = new ArrayList<>();
    double scaledChars = 0;
    for (String op : whole) {
      long bytes = JavaScriptJson.utf8Bytes(op);
      ops.add(isBlob(bytes) ? PayloadFile.handleOp() : op);
      scaledChars += isBlob(bytes) ? PayloadFile.handleOp().length() : scale * op.length();
      if (isBlob(bytes)) {
        tally.add("blobBytes", Math.round(scale * bytes));
      }
    }
    long chars = ops.stream().mapToLong(String::length).sum();
    double growth = chars == 0 ? 1 : scaledChars / chars;
    return new Flush(
        batch,
        row,
        ops.size(),
        Math.round(growth * ops.stream().mapToLong(JavaScriptJson::utf8Bytes).sum()),
        growth,
        () -> ops,
        formOf(grouped, before, scaledChars),
        Optional.empty());
  }

  private boolean isBlob(long opBytes) {
    return scale * opBytes >= blobsFrom;
  }

  private BatchForm formOf(boolean grouped, BatchForm before, double chars) {
    boolean growsIntoCompression =
        scale > 1 && facts.compresses() && chars >= RuntimeOptions.DEFAULT_COMPRESS_FROM;
    return new BatchForm(
        grouped,
        compressFrom
            .map(minChars -> chars >= minChars)
            .orElse(before.compressed() || growsIntoCompression),
        chunkChars.orElse(
            before.compressed() && (scale == 1 || before.chunkChars() < Long.MAX_VALUE)
                ? before.chunkChars()
                : facts.usualChunkChars()));
  }

  private void send(Flush flush, int copies, long gapMillis, boolean isAdded) {
    List<Frame> frames = framesOf(flush);
    long row = Math.min(flush.row(), records.count() - 1);
    notChunked +=
        !flush.form().compressed()
                && !interleave
                && Frame.largest(frames, Frame::bytes) > chunkChars.orElse(Long.MAX_VALUE)
            ? 1
            : 0;
    if (interleave && !isAdded && (frames.size() > 1 || sent.isInterleaved(flush.batch()))) {
      remapping.add(
          sent, flush.batch(), frames.size(), flush.row() + 1, flush.row() + flush.count());
    }
    long position = records.position(row) + (isAdded ? 1 : 0);
    FluidLimits limits = sent.limitsFor(flush.batch(), run.limit()).under(run.settings());
    long clientChars = clientCharsOf(flush, frames);
    double[] shifts =
        IntStream.range(0, copies)
            .mapToDouble(
                copy ->
                    Math.max(0, Math.min(MAX_SHIFT_MILLIS, (double) gapMillis))
                        * Load.scatter(flush.batch(), copy))
            .sorted()
            .toArray();
    for (int copy = 0; copy < copies; copy++) {
      // A copy stands for another client's batch.
      transport.send(
          new Transport.Sent(
              position,
              timeOf(row) + shifts[copy],
              sent.connection(flush.batch()) * CommonSettings.MAX_FACTOR + copy,
              flush.count(),
              flush.bytes(),
              clientChars,
              frames,
              limits));
    }
    trace(
        position,
        frames,
        flush.recorded().isPresent() && scale == 1
            ? () -> references.parts(flush.row(), flush.row() + flush.count())
            : () ->
                List.of(
                    new Anatomies.Part(
                        position,
                        flush.bytes(),
                        Words.count(flush.count(), "op")
                            + (isAdded ? " of the refused payload" : ""),
                        List.of())));
  }

  private long clientCharsOf(Flush flush, List<Frame> frames) {
    if (flush.recorded().equals(Optional.of(frames))) {
      return sent.clientChars(flush.batch());
    }
    return sent.isFromOldClient(flush.batch())
            && !flush.form().compressed()
            && !flush.form().grouped()
        ? Math.round(
            flush.growth() * flush.ops().get().stream().mapToLong(String::length).max().orElse(0))
        : Frame.largest(frames, Frame::clientChars);
  }

  /**
   * Ops that have grown are sent as they are in chunks that are smaller by as much, and their
   * messages are then scaled.
   */
  private List<Frame> framesOf(Flush flush) {
    BatchForm form = flush.form();
    double growth = flush.growth();
    List<Frame> frames =
        flush
            .recorded()
            .filter(recorded -> keepsItsForm(flush, recorded))
            .orElseGet(
                () ->
                    sent.outbox(flush.batch())
                        .send(
                            flush.ops().get(),
                            new BatchForm(
                                form.grouped(),
                                form.compressed(),
                                shrunk(form.chunkChars(), growth))));
    var parts =
        new Chunker(shrunk(chunkChars.orElse(RuntimeOptions.DEFAULT_CHUNK_CHARS), growth), maxOps);
    if (interleave
        && !form.compressed()
        && flush.count() > 1
        && (Frame.largest(frames, Frame::bytes) > parts.maxBytes() || flush.count() > maxOps)) {
      frames = sent.outbox(flush.batch()).sendInParts(flush.ops().get(), parts);
    }
    double bytesPerChar =
        form.compressed()
            ? 1
            : (double) sent.escapedBytes(flush.batch()) / Math.max(1, sent.chars(flush.batch()));
    return growth == 1
        ? frames
        : frames.stream()
            .map(
                frame ->
                    new Frame(
                        frame.bytes() + Math.round((growth - 1) * frame.chars() * bytesPerChar),
                        frame.messages(),
                        frame.opMessages(),
                        Math.round(growth * frame.chars())))
            .toList();
  }

  private static long shrunk(long bound, double growth) {
    return bound == Long.MAX_VALUE || growth == 1 ? bound : Math.max(1, (long) (bound / growth));
  }

  private boolean keepsItsForm(Flush flush, List<Frame> recorded) {
    BatchForm before = sent.form(flush.batch());
    BatchForm form = flush.form();
    boolean sameChunks =
        !form.compressed()
            || (form.chunkChars() == before.chunkChars() && flush.growth() == 1)
            || (recorded.size() == 1
                && flush.growth() * (recorded.get(0).chars() - Packing.WRAPPER_CHARS)
                    <= form.chunkChars());
    return sameChunks
        && form.grouped() == before.grouped()
        && form.compressed() == before.compressed();
  }

  /**
   * The socket's limit applies to each message, so a batch in several messages is drawn as those
   * messages.
   */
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
