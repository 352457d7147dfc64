package dev.batchscope.zeebe.analysis.query.replay;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.history.LiveState;
import dev.batchscope.zeebe.model.history.StateReplay;
import dev.batchscope.zeebe.model.job.JobTracker;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/** The tables of the entities that are live at a position. An error message is content. */
record LiveTables(StateReplay replay, Log log, long maxListed, boolean withContent) {
  Table of(ReplayQuery.Listing listing, Collection<LiveState.Entity> all) {
    List<LiveState.Entity> listed =
        all.stream()
            .sorted(Comparator.comparingLong(LiveState.Entity::key))
            .limit(maxListed)
            .toList();
    TableOf<LiveState.Entity> columns =
        new TableOf<LiveState.Entity>(listing.id(), listing.title())
            .key("key", "Key", LiveState.Entity::key)
            .text("name", "Name", LiveState.Entity::name);
    if (listing.sort() == LiveState.Sort.JOBS && !listed.isEmpty()) {
      describeJobs(
          columns,
          replay.jobs(LongOpenHashSet.toSet(listed.stream().mapToLong(LiveState.Entity::key))));
    } else if (listing.sort() == LiveState.Sort.INCIDENTS && !listed.isEmpty()) {
      describeIncidents(columns, replay.incidents(listed));
    }
    return columns
        .text("process", "Process", LiveState.Entity::process)
        .key("instance", "Instance", LiveState.Entity::instance)
        .key("scopeKey", "Scope", LiveState.Entity::scope)
        .position("position", "Written at", LiveState.Entity::position)
        .leadingTo(
            entity ->
                entity.position() < 0
                    ? new Ref.ToEntity(entity.key())
                    : Ref.to(log, entity.position()))
        .of(listed)
        .withNote(
            all.size() > maxListed
                ? "These are the first "
                    + Words.number(maxListed)
                    + " of "
                    + Words.count(all.size(), listing.noun())
                    + "."
                : "");
  }

  private static void describeJobs(TableOf<LiveState.Entity> columns, JobTracker jobs) {
    columns
        .text(
            "state",
            "State",
            job -> jobs.live(job.key()).map(own -> own.state().stored()).orElse(""))
        .text(
            "worker",
            "Worker",
            job -> jobs.live(job.key()).map(JobTracker.Standing::worker).orElse(""))
        .wholeIfKnown(
            "retries",
            "Retries",
            Unit.COUNT,
            job ->
                jobs.live(job.key()).map(JobTracker.Standing::retries).orElse(OptionalLong.empty()))
        .wholeIfKnown(
            "deadline",
            "Deadline (UTC)",
            Unit.TIME,
            job ->
                jobs.live(job.key())
                    .map(JobTracker.Standing::deadline)
                    .orElse(OptionalLong.empty()));
  }

  private void describeIncidents(TableOf<LiveState.Entity> columns, Map<Long, Value> values) {
    Function<LiveState.Entity, Value> valueOf =
        incident -> values.getOrDefault(incident.key(), Value.nil());
    columns.text(
        "errorType",
        "Error type",
        incident -> IncidentValue.ERROR_TYPE.find(valueOf.apply(incident)).orElse(""));
    if (withContent) {
      columns.text(
          "errorMessage",
          "Message",
          incident -> IncidentValue.ERROR_MESSAGE.find(valueOf.apply(incident)).orElse(""));
    }
  }
}
