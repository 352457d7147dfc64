package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.model.instance.Bans;
import dev.batchscope.zeebe.model.instance.Suspensions;
import dev.batchscope.zeebe.model.job.JobState;
import dev.batchscope.zeebe.model.job.JobTracker;
import dev.batchscope.zeebe.model.job.Jobs;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells what became of one entity of a partition, and what it waits for. */
public final class EntityStory {
  private static final int MAX_SAID = 3;

  /** Each further call takes a scan of the log. */
  private static final int MAX_CALLS_FOLLOWED = 5;

  private final PartitionLookup lookup;
  private final Entity entity;
  private final WaitTexts texts;
  private final Subject subject;
  private final long[] events;
  private final PartitionLookup.Life life;
  private final List<String> sentences = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();
  private List<EntityHistory.Wait> waits = List.of();

  private EntityStory(PartitionLookup lookup, Entity entity, boolean withContent) {
    this.lookup = lookup;
    this.entity = entity;
    texts = new WaitTexts(lookup, withContent);
    subject =
        Subjects.ofInstance(lookup.partition.subject(), entity.process(), entity.instance())
            .with(Subjects.ELEMENT, entity.element())
            .with(
                Subjects.JOB_TYPE,
                entity.sort() == Entity.Sort.JOB
                    ? JobValue.JOB_TYPE.find(entity.value()).orElse("")
                    : "")
            .with(
                Subjects.MESSAGE,
                entity.sort() == Entity.Sort.MESSAGE
                    ? MessageValue.NAME.find(entity.value()).orElse("")
                    : "");
    events =
        entity.sort() == Entity.Sort.INSTANCE
            ? lookup.rows(
                Role.EVENT.and(MessageSubscriptionValue.TYPE.negate()),
                row -> lookup.records().instance(row) == entity.key())
            : entity
                .rows()
                .longStream()
                .filter(row -> Role.EVENT.test(lookup.records().kind(row)))
                .toArray();
    life =
        events.length == 0 && !entity.isStored()
            ? PartitionLookup.Life.UNKNOWN
            : lookup.lifeOf(entity.isStored(), events, this::ends);
  }

  /** {@code group} are the partitions of its cluster. */
  public static Optional<EntityHistory> of(
      Partition partition, List<Partition> group, long key, boolean withContent) {
    try (var lookup = new PartitionLookup(partition)) {
      return Entity.find(lookup, key)
          .map(
              entity ->
                  new EntityStory(lookup, entity, withContent)
                      .tell(
                          group.stream()
                              .filter(other -> !other.name().equals(partition.name()))
                              .toList()));
    }
  }

  private boolean ends(long row) {
    Kind kind = lookup.records().kind(row);
    if (lookup.records().key(row) != entity.key()) {
      return false;
    }
    return JobValue.ERROR_THROWN.test(kind)
        ? JobState.after(lookup.records(), row) == JobState.ENDED
        : Stream.of(
                ProcessInstanceValue.ELEMENT_COMPLETED,
                ProcessInstanceValue.ELEMENT_TERMINATED,
                JobValue.COMPLETED,
                JobValue.CANCELED,
                IncidentValue.RESOLVED,
                MessageValue.EXPIRED,
                TimerValue.TRIGGERED,
                TimerValue.CANCELED)
            .anyMatch(end -> end.test(kind));
  }

  private EntityHistory tell(List<Partition> others) {
    String state =
        entity.sort() == Entity.Sort.OTHER
            ? tellOther()
            : life == PartitionLookup.Life.ENDED ? tellEnded() : tellLive();
    var records = new EntityRecords(lookup, entity, life == PartitionLookup.Life.ENDED, others);
    if (records.count() == 0) {
      sentences.add(
          lookup.log().isEmpty()
              ? "Only the state was opened, so its history is not known. Ask for the log segments."
              : "It is only in the state. The log holds no record of it.");
    }
    facts.addAll(EntityFacts.of(entity, texts.withContent()));
    return new EntityHistory(
        entity.noun(),
        entity.key(),
        life == PartitionLookup.Life.UNKNOWN ? EntityHistory.UNKNOWN : state,
        subject,
        List.copyOf(sentences),
        List.copyOf(facts),
        waits,
        EntityFacts.related(lookup, entity),
        records.steps(),
        records.count());
  }

  private String name() {
    String own =
        subject
            .id(Subjects.JOB_TYPE)
            .or(() -> subject.id(Subjects.MESSAGE))
            .orElse(entity.sort() == Entity.Sort.ELEMENT ? entity.element() : "");
    return StringUtils.capitalize(entity.noun().replace('-', ' '))
        + " "
        + entity.key()
        + (own.isEmpty() ? "" : " ('" + own + "')")
        + (entity.process().isEmpty() ? "" : " of '" + entity.process() + "'");
  }

  private String tellOther() {
    String last =
        events.length == 0 ? "" : lookup.records().kind(events[events.length - 1]).intent();
    sentences.add(
        name()
            + (last.isEmpty()
                ? " has no event in the log."
                : " had "
                    + last
                    + " as its last event, "
                    + texts.when(lookup.records().time(events[events.length - 1]))
                    + "."));
    return last.isEmpty() ? EntityHistory.UNKNOWN : last;
  }

  private String tellEnded() {
    OptionalLong end = LongStream.of(events).filter(this::ends).findFirst();
    if (end.isEmpty()) {
      sentences.add(
          name() + " has ended, since the state no longer holds it. The log does not show how.");
      return "ENDED";
    }
    String state = lookup.records().kind(end.getAsLong()).intent().replace("ELEMENT_", "");
    sentences.add(
        name()
            + " ended as "
            + state
            + " "
            + texts.when(lookup.records().time(end.getAsLong()))
            + ".");
    return state;
  }

  private String tellLive() {
    Optional<InstanceWaits> instance =
        Optional.of(entity.instance())
            .filter(key -> key > 0)
            .map(key -> new InstanceWaits(lookup, key));
    waits =
        instance.stream()
            .flatMap(
                all ->
                    all.all().stream()
                        .filter(this::holdsUp)
                        .map(wait -> texts.describe(wait, all, subject)))
            .toList();
    boolean isSuspended = Suspensions.of(lookup.partition).isSuspended(entity.instance());
    if (life == PartitionLookup.Life.UNKNOWN) {
      sentences.add(
          "The inputs do not tell what became of "
              + StringUtils.uncapitalize(name())
              + ". "
              + (events.length == 0 && !entity.isStored()
                  ? "They hold only commands for it."
                  : lookup.stateJoinsLog()
                      ? "The state lacks it, but is damaged."
                      : "Records are missing after the last word of it, which follows. Ask for the missing segments."));
    }
    String state =
        events.length == 0 && !entity.isStored()
            ? EntityHistory.UNKNOWN
            : switch (entity.sort()) {
              case JOB -> tellJob(isSuspended);
              case INCIDENT -> say("OPEN", "is open: " + texts.incident(entity.value()));
              case MESSAGE ->
                  say(
                      "BUFFERED",
                      "is kept until it expires"
                          + MessageValue.DEADLINE
                              .find(entity.value())
                              .filter(time -> time > 0)
                              .map(time -> " " + texts.when(time))
                              .orElse(""));
              case TIMER ->
                  say("WAITING", "is due " + texts.when(TimerValue.DUE_DATE.in(entity.value())));
              case INSTANCE, ELEMENT, OTHER ->
                  isSuspended ? say("SUSPENDED", "is suspended") : say("ACTIVE", "is active");
            };
    tellWaits(instance);
    return state;
  }

  private String say(String state, String predicate) {
    sentences.add(name() + " " + predicate + ".");
    return state;
  }

  private boolean holdsUp(Pending wait) {
    return switch (entity.sort()) {
      case INSTANCE -> true;
      case ELEMENT -> wait.holder() == entity.key();
      case JOB ->
          wait.sort() == Pending.Sort.INCIDENT
              && IncidentValue.JOB_KEY.in(wait.value()) == entity.key();
      case INCIDENT, MESSAGE, TIMER, OTHER -> false;
    };
  }

  private String tellJob(boolean isSuspended) {
    var tracker = new JobTracker(LongSet.of(entity.key()));
    lookup
        .state()
        .filter(unused -> lookup.stateJoinsLog() || events.length == 0)
        .ifPresent(tracker::load);
    long firstNew = lookup.firstNewRow();
    lookup
        .log()
        .ifPresent(log -> tracker.follow(log, row -> row >= firstNew, lookup.partition.progress()));
    Optional<JobTracker.Standing> job =
        tracker
            .live(entity.key())
            .map(
                own ->
                    isSuspended ? new JobTracker.Standing(JobState.SUSPENDED, own.value()) : own);
    Optional<String> omission = Jobs.omission(lookup.partition);
    if (job.isEmpty() || omission.isPresent()) {
      say("", "has not ended, but its state is not known");
      omission.ifPresent(sentences::add);
      return EntityHistory.UNKNOWN;
    }
    facts.add(new Fact("Worker", job.get().worker()));
    job.get().retries().ifPresent(left -> facts.add(new Fact("Retries left", Long.toString(left))));
    job.get().deadline().ifPresent(time -> facts.add(new Fact("Deadline (UTC)", Words.time(time))));
    facts.removeIf(fact -> fact.value().isEmpty());
    return say(job.get().state().stored(), texts.job(job.get()));
  }

  private void tellWaits(Optional<InstanceWaits> instance) {
    List<String> phrases = waits.stream().map(WaitTexts::phrase).distinct().toList();
    phrases.stream().limit(MAX_SAID).forEach(sentences::add);
    if (waits.size() > Math.min(MAX_SAID, phrases.size())) {
      sentences.add("It has " + Words.count(waits.size(), "wait") + " in all.");
    }
    followCalls();
    if (entity.sort() != Entity.Sort.INSTANCE) {
      return;
    }
    if (Bans.of(lookup.partition).isBanned(entity.key())) {
      sentences.add("The engine has banned it, so it will not go on.");
    }
    List<String> active = instance.map(InstanceWaits::activeElements).orElse(List.of());
    if (waits.isEmpty()) {
      sentences.add(
          "The inputs do not tell what it waits for"
              + (active.isEmpty()
                  ? "."
                  : ". Its active elements are " + Words.listed(active, MAX_SAID) + "."));
    }
    boolean isWhole =
        lookup.stateJoinsLog()
            || entity
                .rows()
                .longStream()
                .anyMatch(
                    row ->
                        row >= lookup.partition.coverage().firstUnbrokenRow()
                            && ProcessInstanceValue.ELEMENT_ACTIVATING.test(
                                lookup.records().kind(row)));
    if (!isWhole && life == PartitionLookup.Life.LIVE) {
      sentences.add("It began before the log, so it may wait for more. Ask for a snapshot folder.");
    }
    Jobs.omission(lookup.partition).ifPresent(sentences::add);
  }

  /** A caller waits for whatever the last instance in its chain of calls waits for. */
  private void followCalls() {
    Optional<EntityHistory.Wait> next = waits.stream().findFirst();
    for (int depth = 0;
        next.filter(wait -> wait.kind().equals(Pending.Sort.CHILD.label())).isPresent();
        depth++) {
      if (depth == MAX_CALLS_FOLLOWED) {
        sentences.add("The chain of calls goes on from instance " + next.get().key() + ".");
        return;
      }
      long child = next.get().key();
      var called = new InstanceWaits(lookup, child);
      next =
          called.all().stream().findFirst().map(wait -> texts.describe(wait, called, Subject.NONE));
      next.filter(wait -> !wait.kind().equals(Pending.Sort.CHILD.label()))
          .ifPresent(
              wait ->
                  sentences.add(
                      "The chain of calls ends with instance "
                          + child
                          + ". "
                          + WaitTexts.phrase(wait)));
    }
  }
}
