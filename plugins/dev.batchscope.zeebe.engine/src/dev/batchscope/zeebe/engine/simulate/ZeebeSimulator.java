package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Load;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Prescription;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.command.Commands;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.stream.StreamGroup;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Replays Zeebe's partitions. Each is a log, and one processor that takes commands from it in
 * order.
 */
@Component
public final class ZeebeSimulator implements Simulator {
  @Override
  public boolean supports(Log log) {
    return log instanceof ZeebeLog;
  }

  @Override
  public List<Setting> settings(Log log) {
    return EngineSettings.of((ZeebeLog) log);
  }

  @Override
  public Simulator.Model model(Run unchanged) {
    return new PartitionModel(unchanged, new Workload(unchanged));
  }

  @Override
  public void check(Run run) {
    if (run.refusedPayload().isPresent()) {
      throw new InputException(
          "--with-payload is for Fluid and Kafka. A Zeebe log holds its refused commands, and every run rebuilds their batches.");
    }
    EngineSettings.check(run);
    ApplicationSettings.check(run);
  }

  @Override
  public Optional<Prescription> prescribe(Run run) {
    return Prescriptions.of(run);
  }

  @Override
  public void replay(List<Simulator.Model> models, List<Run> runs, Tally tally) {
    new ClusterReplay(
            IntStream.range(0, runs.size())
                .mapToObj(
                    number -> ((PartitionModel) models.get(number)).plan(runs.get(number), tally))
                .toList(),
            tally)
        .run();
  }

  @Override
  public List<Setting> dumpSettings(Case opened) {
    return StreamGroup.in(opened).isEmpty() ? List.of() : List.of(StreamMerging.SETTING);
  }

  @Override
  public void replayDumps(Case opened, Arguments settings, Tally tally) {
    StreamMerging.tallyStreams(opened, settings, tally);
  }

  @Override
  public List<Simulator.Question> questions(Case opened, List<Log> logs) {
    return Candidates.questions(opened, logs.stream().map(ZeebeLog.class::cast).toList());
  }

  private record PartitionModel(Run unchanged, Workload workload) implements Simulator.Model {
    @Override
    public void observe(Tally tally) {
      var plan = new Plan(unchanged, workload);
      var gauges = new Gauges(plan, tally);
      Workers.replay(List.of(plan), tally);
      ClusterReplay.tallyState(plan, tally);
      new Commands(workload.log, unchanged.progress())
          .walk(
              new Commands.Listener() {
                private final Batches batches = workload.log.batches();
                private final ZeebeRecords details = workload.log.details();

                @Override
                public void batch(long batch, long position, long time, long backlog) {
                  if (unchanged.covers(time)) {
                    gauges.measure(
                        details.isClientCommand(batches.firstRow(batch)),
                        batches.bytes(batch),
                        batches.charged(batch),
                        batches.neededLimit(batch));
                    tally.measured(
                        position,
                        (double) time,
                        batches.records(batch),
                        batches.bytes(batch),
                        batches.charged(batch),
                        () -> workload.log.isFilledOnPurpose(batch));
                    tally.backlog(position, (double) time, backlog);
                  }
                }

                @Override
                public void waited(long position, long sentAt, long millis) {
                  if (unchanged.covers(sentAt)) {
                    tally.waited(position, (double) sentAt, (double) millis);
                  }
                }
              });
      tally.note(workload.log.name() + ": " + workload.costs.description());
      if (workload.log.versions().isEmpty()) {
        tally.note(
            "The log names no release, so the runs assume the rules of " + workload.version + ".");
      }
      if (!workload.log.isComplete()) {
        tally.note(
            "The export leaves records out. A result whose command is missing is never joined to another batch, and shows no wait.");
      }
      if (workload.overflowsLeftOut > 0) {
        tally.note(
            "The runs leave out "
                + Words.count(workload.overflowsLeftOut, "refused batch")
                + " of a job activation, or of a command that is not in the log.");
      }
    }

    @Override
    public void replay(Run run, Tally tally) {
      new ClusterReplay(List.of(plan(run, tally)), tally).run();
    }

    /** Also tells what the run rests on. */
    Plan plan(Run run, Tally tally) {
      var plan = new Plan(run, workload);
      StreamMerging.tallyYields(run, tally);
      Upgrades.listGaps(plan, tally);
      if (!workload.costs.isFitted()) {
        tally.guessesCosts();
      }
      if (plan.shapes.version().isBeyondKnownRules()) {
        tally.note(
            "The rules of "
                + plan.shapes.version()
                + " are unknown, so those of "
                + BrokerVersion.NEWEST_DESCRIBED
                + " are applied as an estimate.");
      }
      if ((plan.resultLimit.bytes() < unchanged.limitBytes() || run.payloadScale() > 1)
          && workload.log.records().kinds().stream().anyMatch(JobBatchValue.ACTIVATED)) {
        tally.notModelled(
            "Job activations keep their logged jobs, though the engine would hand out fewer at a time when they do not fit.");
      }
      OptionalLong configured = workload.log.settings().number(KnownSetting.SEGMENT_SIZE);
      long segmentBytes = configured.orElse(SizeSettings.DEFAULT_SEGMENT_BYTES);
      if (run.limitBytes() > segmentBytes && run.settings().has(CommonSettings.LIMIT)) {
        tally.notModelled(
            "A broker does not start with a limit above its segment size, which is "
                + Bytes.rounded(segmentBytes)
                + (configured.isPresent() ? "" : " by default")
                + ". Raise that too.");
      }
      if (!plan.nested.isEmpty()) {
        tally.notModelled(
            "Each round of a nested multi-instance follows at once here, which is the worst case for the broker. In truth it waits until the one before has completed, so the whole may take longer.");
      }
      if (run.settings().get(ApplicationChanges.SPREAD_TIMERS).orElse(0.0) > 0) {
        tally.notModelled(
            "What the instances do after their timers, such as their next jobs, keeps its logged time.");
      }
      if (Load.of(run).isChanged()) {
        tally.notModelled(
            "A larger state makes each command slower, and backpressure refuses requests before the backlog grows this far.");
      }
      return plan;
    }

    @Override
    public boolean isThreadSafe() {
      return true;
    }

    @Override
    public List<List<String>> candidates(Outcome outcome) {
      return Candidates.of(workload, outcome);
    }

    @Override
    public void close() {
      workload.close();
    }
  }
}
