package dev.batchscope.zeebe.analysis.rules.size;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.limit.RequestLimits;
import dev.batchscope.zeebe.engine.refusal.JobLoop;
import dev.batchscope.zeebe.engine.refusal.Refusal;
import dev.batchscope.zeebe.engine.refusal.RefusedBatch;
import dev.batchscope.zeebe.model.Partition;

/** Shows a refused batch: its records in the log, the rebuilt batch, and the jobs that it traps. */
record RefusalEvidence(RefusedBatch batch, Partition partition) {
  void addTo(RaisedFinding finding) {
    Refusal refusal = batch.refusal();
    refusal.examples().get(0).command().ifPresent(command -> point(finding, command, ""));
    for (Refusal.Example example : refusal.examples()) {
      point(finding, example.trace(), " of instance ");
      example.error().ifPresent(error -> point(finding, error, ", which bans instance "));
    }
    refusal
        .report()
        .logged()
        .ifPresent(
            logged ->
                finding.evidence("The broker's message with the sizes", logged.entry().ref()));
    refusal.rebuilt().ifPresent(rebuilt -> addRebuilt(rebuilt, finding));
    if (!refusal.outcome().jobLoops().isEmpty()) {
      finding.table(jobLoops(refusal));
    }
  }

  /** {@code relation} joins the record to its instance. Without one, the instance is not named. */
  private void point(RaisedFinding finding, Refusal.Entry entry, String relation) {
    String instance =
        relation.isEmpty() || entry.instance() <= 0 ? "" : relation + entry.instance();
    finding.evidence(entry.kind().label() + instance, partition.toRecord(entry.position()));
  }

  private void addRebuilt(FitAssessment rebuilt, RaisedFinding finding) {
    Refusal refusal = batch.refusal();
    finding
        .anatomy(rebuilt.batch.anatomy(batch.closestLimit()))
        .table(rebuilt.records(batch.isLimitKnown()))
        .table(
            new RequestLimits(partition.release(), refusal.limit())
                .table(refusal.requestBytes(), refusal.files(), rebuilt.batch.neededLimit()));
    if (batch.isLimitKnown()) {
      finding.whatIf(partition.name(), CommonSettings.REFERENCES.name() + "=false,true");
    }
  }

  private Table jobLoops(Refusal refusal) {
    int listed = refusal.examples().size();
    return new TableOf<JobLoop>("jobLoops", "Jobs that are handed out again and again")
        .key("jobKey", "Job", JobLoop::key)
        .text("jobType", "Type", JobLoop::jobType)
        .count("rejections", "Completions rejected", JobLoop::rejections)
        .count("timeOuts", "Time-outs", JobLoop::timeOuts)
        .text(
            "largestVariable",
            "Largest variable",
            loop ->
                loop.largest().map(one -> one.label() + ", " + Bytes.exact(one.bytes())).orElse(""))
        .leadingTo(loop -> partition.toRecord(loop.position()))
        .of(refusal.outcome().jobLoops())
        .withNote(
            refusal.count() > listed
                ? "These are the jobs of the first "
                    + listed
                    + " of "
                    + Words.count(refusal.count(), "rejection")
                    + "."
                : "");
  }
}
