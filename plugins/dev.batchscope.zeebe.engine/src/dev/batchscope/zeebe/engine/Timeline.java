package dev.batchscope.zeebe.engine;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;

/** Waiting and backlog as a log shows them. A result carries the time when its processing began. */
public final class Timeline {
  private Timeline() {}

  /** Hears of a log's batches in order. */
  public interface Listener {
    /** {@code backlog} is how many commands are written but not answered after this batch. */
    void batch(long batch, long position, long time, long backlog);

    /** The client's command at a position waited so long for its processing to begin. */
    void waited(long position, long sentAt, long millis);
  }

  public static void walk(ZeebeLog log, Progress progress, Listener listener) {
    Batches batches = log.batches();
    Records records = log.records();
    ZeebeRecords details = log.details();
    boolean[] commands = records.kindsThat(kind -> kind.role().equals(Names.COMMAND));
    var unanswered = new LongArrayFIFOQueue();
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      long first = batches.firstRow(batch);
      long cause = records.cause(first);
      long time = records.time(first);
      // Commands are processed in order, so those before the answered one will never get an answer.
      while (!unanswered.isEmpty() && records.position(unanswered.firstLong()) <= cause) {
        long command = unanswered.dequeueLong();
        if (records.position(command) == cause && details.isClientCommand(command)) {
          listener.waited(cause, records.time(command), Math.max(0, time - records.time(command)));
        }
      }
      for (long row = first, end = batches.endRow(batch); row < end; row++) {
        if (commands[records.kindId(row)] && !details.isProcessed(row)) {
          unanswered.enqueue(row);
        }
      }
      listener.batch(batch, records.position(first), time, unanswered.size());
    }
  }
}
