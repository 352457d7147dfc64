package dev.batchscope.zeebe.analysis;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.zeebe.dump.StreamDump;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.state.ZeebeStore;
import java.util.stream.Stream;

/** Starts a result, which says what to ask the customer for when its checks lack their input. */
public final class Needs {
  private Needs() {}

  public static Result.Builder log(Case opened, String... checks) {
    return unless(
        !opened.logs(ZeebeLog.class).isEmpty(),
        "No log was opened. Ask for the log segments.",
        checks);
  }

  public static Result.Builder state(Case opened, String... checks) {
    return unless(
        !ZeebeStore.newestIn(opened).isEmpty(),
        "No state was opened. Ask for a snapshot folder.",
        checks);
  }

  public static Result.Builder logOrState(Case opened, String... checks) {
    return unless(
        !PartitionView.all(opened).isEmpty(),
        "No log or state was opened. Ask for a partition's folder.",
        checks);
  }

  public static Result.Builder streamDumps(Case opened, String... checks) {
    return unless(
        !opened.dumps(StreamDump.class).isEmpty(),
        "Ask for /actuator/jobstreams (port 9600) of every gateway and broker, in files named after them.",
        checks);
  }

  private static Result.Builder unless(boolean present, String request, String... checks) {
    Result.Builder result = Result.builder();
    if (!present) {
      Stream.of(checks).forEach(check -> result.notChecked(check, request));
    }
    return result;
  }
}
