package dev.batchscope.zeebe.analysis.query.replay;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.Query;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.history.LiveState;
import dev.batchscope.zeebe.model.history.LiveState.Entity;
import dev.batchscope.zeebe.model.history.LiveState.Sort;
import dev.batchscope.zeebe.model.history.StateReplay;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The {@code replay} command, and "State here" in the window. */
@Component(service = Query.class)
public final class ReplayQuery implements Query.OnLog {
  private static final String NOTHING = "nothing";
  private static final String SNAPSHOT = "snapshot";
  private static final long DEFAULT_MAX_LISTED = 1000;

  private static final Parameter<Long> TO =
      Parameter.number(
          "to", "The last position to apply. Default: the end of the log.", 0, Long.MAX_VALUE);
  private static final Parameter<String> FROM =
      Parameter.choice(
          "from",
          "The state to start from. Default: nothing if the log is whole, and otherwise a snapshot.",
          List.of(NOTHING, SNAPSHOT));
  private static final Parameter<Long> MAX_LISTED =
      Parameter.number(
          "most",
          "How many entities to list in each table. Default: " + DEFAULT_MAX_LISTED + ".",
          0,
          Integer.MAX_VALUE);

  /** The table of one sort of entity. */
  record Listing(Sort sort, String id, String title, String noun) {}

  private static final List<Listing> LISTINGS =
      List.of(
          new Listing(
              Sort.ELEMENT_INSTANCES, "elementInstances", "Element instances", "element instance"),
          new Listing(Sort.VARIABLES, "variables", "Variables", "variable"),
          new Listing(Sort.JOBS, "jobs", "Jobs", "job"),
          new Listing(Sort.INCIDENTS, "incidents", "Incidents", "incident"),
          new Listing(Sort.MESSAGES, "messages", "Messages", "message"),
          new Listing(Sort.TIMERS, "timers", "Timers", "timer"));

  @Override
  public String name() {
    return "replay";
  }

  @Override
  public List<String> description() {
    return List.of(
        "Shows the live instances, variables, jobs, incidents, messages and timers at a position.",
        "It applies the log's events to a snapshot, or to an empty state if the log starts at position 1.");
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(TO, FROM, MAX_LISTED);
  }

  @Override
  public Optional<RecordAction> recordAction(Log log) {
    return log.system().equals(Subjects.SYSTEM)
        ? Optional.of(new RecordAction("State here", TO))
        : Optional.empty();
  }

  @Override
  public Result run(Case opened, Log log, Arguments arguments, Options options, Progress progress) {
    Partition partition =
        Partition.of(opened, log, progress)
            .filter(one -> one.log().isPresent())
            .orElseThrow(
                () -> new InputException(log.name() + " holds no Zeebe record to replay."));
    long position = position(log, arguments);
    progress.begin("Replaying " + log.name());
    StateReplay replay = start(partition, position, arguments.get(FROM));

    Result.Builder result =
        Result.builder()
            .say(
                "This is the state of "
                    + log.name()
                    + " at position "
                    + position
                    + ", rebuilt from "
                    + replay
                        .baseName()
                        .map(base -> base + " and the log's events.")
                        .orElse("the log's events alone."));
    if (replay.isBaseDamaged()) {
      result.say("That stored state is damaged, so entities may be missing or out of date.");
    }
    long missing = replay.missingRecords();
    if (missing > 0) {
      result.say(
          "Events are missing: the log lacks "
              + Words.count(missing, "record")
              + " before this position, and no snapshot of that age covers the gap. Entities that they created are not shown, and entities that they ended may still be shown.");
    }
    result
        .section("log", new Value.Text(log.name()))
        .section("position", new Value.Whole(position))
        .section("complete", new Value.Flag(missing <= 0 && !replay.isBaseDamaged()));
    return describe(
        replay.run(),
        new LiveTables(
            replay,
            log,
            arguments.get(MAX_LISTED).orElse(DEFAULT_MAX_LISTED),
            options.includePayloads()),
        result);
  }

  private static long position(Log log, Arguments arguments) {
    Records records = log.records();
    long first = records.position(0);
    long last = records.position(records.count() - 1);
    long position = arguments.get(TO).orElse(last);
    if (position > last || position < first - 1) {
      throw new InputException(
          log.name()
              + " holds the positions "
              + first
              + " to "
              + last
              + ", and not "
              + position
              + ".");
    }
    return position;
  }

  private static StateReplay start(Partition partition, long position, Optional<String> from) {
    StateReplay ofLog = StateReplay.fromNothing(partition, position);
    if (from.isEmpty()) {
      return ofLog.isLogWhole() ? ofLog : ofLog.fromStoredState().orElse(ofLog);
    }
    return from.get().equals(NOTHING)
        ? ofLog
        : ofLog
            .fromStoredState()
            .orElseThrow(
                () ->
                    new InputException(
                        "No snapshot of "
                            + partition.name()
                            + " is as old as position "
                            + position
                            + "."));
  }

  private static Result describe(LiveState state, LiveTables tables, Result.Builder result) {
    FieldsBuilder counts = Value.fields();
    List<String> words = new ArrayList<>();
    for (Listing listing : LISTINGS) {
      Collection<Entity> all = state.all(listing.sort());
      counts.put(listing.id(), all.size());
      words.add(Words.count(all.size(), listing.noun()));
      result.addUnlessEmpty(tables.of(listing, all));
    }
    return result
        .say("It holds " + String.join(", ", words) + ".")
        .section("live", counts.build())
        .build();
  }
}
