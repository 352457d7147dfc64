package dev.batchscope.zeebe.model;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Extent;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.data.PartitionData;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.read.dump.ActuatorDump;
import dev.batchscope.zeebe.read.lines.ApplicationLog;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.record.Keys;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Release;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One Zeebe partition while a task looks at it: its log, its newest state, or both. Each model has
 * a method {@code of} that takes a partition, such as {@code Jobs.of(partition)}.
 */
public final class Partition {
  private static final int MAX_NAMED = 10;
  private static final String NO_PARTITION =
      "No log or state was opened. Ask for a partition's folder.";

  public static final Targets<Partition> EACH =
      new Targets<>(
          ZeebeLog.SYSTEM,
          Partition::isZeebe,
          (opened, progress) ->
              all(opened, progress).stream()
                  .map(one -> new Targets.Target<>(one, one.subject, one.name()))
                  .toList(),
          NO_PARTITION);

  /** All partitions at once, for a rule that speaks of them together. */
  public static final Targets<List<Partition>> TOGETHER =
      new Targets<>(
          ZeebeLog.SYSTEM,
          Partition::isZeebe,
          (opened, progress) ->
              Stream.of(all(opened, progress))
                  .filter(all -> !all.isEmpty())
                  .map(all -> new Targets.Target<>(all, Subjects.ZEEBE, ""))
                  .toList(),
          NO_PARTITION);

  public static final Requirement<Partition> LOG =
      Requirement.of(
          "log", one -> one.log().isPresent(), "No log was opened. Ask for the log segments.");
  public static final Requirement<Partition> STATE =
      Requirement.of(
          "state",
          one -> one.store().isPresent(),
          "No state was opened. Ask for a snapshot folder.");

  /** Every partition has one of the two. A model that makes do with either starts from this. */
  public static final Requirement<Partition> LOG_OR_STATE =
      Requirement.of(
          "log or state", one -> one.log().isPresent() || one.store().isPresent(), NO_PARTITION);

  public static final Requirement<Partition> JOINED =
      Requirement.of(
          "log that goes on from the state",
          one -> one.store().isEmpty() || !one.coverage().lacksHistory(),
          "The log does not go on from the state, so what happened in between is unknown. Ask for the newest snapshot folder.");
  public static final Requirement<Partition> UNDAMAGED =
      Requirement.of(
          "undamaged state",
          one -> !one.hasDamagedState(),
          "The state is damaged, so some of its rows may be missing. Ask for another snapshot folder.");

  private final Case opened;
  private final PartitionData data;
  private final Subject subject;
  private final Progress progress;

  private Partition(Case opened, PartitionData data, Subject subject, Progress progress) {
    this.opened = opened;
    this.data = data;
    this.subject = subject;
    this.progress = progress;
  }

  /**
   * Whether anything of Zeebe was opened. Its rules say nothing about a case of other systems
   * alone.
   */
  public static boolean isZeebe(Case opened) {
    return Stream.<Class<? extends Source>>of(
            ZeebeLog.class,
            ZeebeStore.class,
            ActuatorDump.class,
            ApplicationLog.class,
            ClusterConfiguration.class)
        .anyMatch(type -> !opened.sources(type).isEmpty());
  }

  public static List<Partition> all(Case opened, Progress progress) {
    List<PartitionData> all = PartitionData.all(opened);
    Map<String, Long> sharing =
        all.stream().collect(groupingBy(data -> subjectOf(data).describe(), Collectors.counting()));
    // Unrelated partitions with one id are from several clusters, which only their names tell
    // apart.
    return all.stream()
        .map(
            data ->
                new Partition(
                    opened,
                    data,
                    sharing.getOrDefault(subjectOf(data).describe(), 1L) > 1
                        ? subjectOf(data).withName(Subject.INPUT, data.name())
                        : subjectOf(data),
                    progress))
        .toList();
  }

  /**
   * The partition of a log, which may be a further copy. It is empty for a log of another system.
   */
  public static Optional<Partition> of(Case opened, Log log, Progress progress) {
    return log instanceof ZeebeLog own
        ? Optional.of(new Partition(opened, PartitionData.of(opened, own), log.subject(), progress))
        : Optional.empty();
  }

  private static Subject subjectOf(PartitionData data) {
    return data.log().map(Log::subject).orElseGet(() -> data.store().orElseThrow().subject());
  }

  /** The requirement of a log that would hold such records if they had been written. */
  public static Requirement<Partition> records(String nouns, Predicate<Kind> needed) {
    return Requirement.of(
        nouns, one -> LOG.gap().apply(one).or(() -> one.coverage().omits(nouns, needed)));
  }

  /** What the case calls it, such as {@code partition-1}. */
  public String name() {
    return data.name();
  }

  public Subject subject() {
    return subject;
  }

  /** Its number, or -1 when neither names nor content tell. */
  public int id() {
    return subject.id(Subject.PARTITION).map(Integer::parseInt).orElse(-1);
  }

  /** False when a key names another partition as its maker. */
  public boolean mayHaveMade(long key) {
    return id() < 0 || id() == Keys.partitionOf(key);
  }

  /** Keys, definitions and checkpoints compare only within one group. */
  public String group() {
    return subject.id(Subjects.PARTITION_GROUP).orElse(ZeebeLog.DEFAULT_GROUP);
  }

  public Optional<Log> log() {
    return data.log().map(Log.class::cast);
  }

  public Optional<Store> store() {
    return data.store().map(Store.class::cast);
  }

  public Coverage coverage() {
    return model(Coverage.class, one -> Coverage.of(one.data));
  }

  /** The newest release that the log or the state names. */
  public Release release() {
    return model(
        Release.class,
        one -> {
          List<BrokerVersion> named =
              new ArrayList<>(data.log().map(ZeebeLog::versions).orElse(List.of()));
          data.store().flatMap(ZeebeStore::version).ifPresent(named::add);
          return Release.newestOf(named);
        });
  }

  /** Whether the state may lack rows, so that an absent one proves nothing. */
  public boolean hasDamagedState() {
    return store().filter(this::isDamaged).isPresent();
  }

  /** The same for any of its states. */
  public boolean isDamaged(Store state) {
    Set<String> files = Set.copyOf(state.files());
    return opened.damage().stream()
        .anyMatch(
            damage ->
                damage.type().extent() != Extent.READ
                    && damage.type() != Damage.Type.STORE_TORN
                    && files.contains(damage.file()));
  }

  public Partition withoutLog() {
    return new Partition(
        opened, new PartitionData(name(), Optional.empty(), data.store()), subject, progress);
  }

  /**
   * With its newest snapshot, where its newest state is that of the running broker and a snapshot
   * was opened too.
   */
  public Partition withNewestSnapshot() {
    return data.store()
        .filter(state -> state.kind().equals(ZeebeStore.RUNTIME))
        .flatMap(
            runtime ->
                opened.sources(ZeebeStore.class).stream()
                    .filter(
                        one ->
                            one.kind().equals(ZeebeStore.SNAPSHOT)
                                && one.partitionName().equals(runtime.partitionName()))
                    .max(Comparator.comparingLong(ZeebeStore::lastProcessedPosition)))
        .map(
            snapshot ->
                new Partition(
                    opened,
                    new PartitionData(name(), data.log(), Optional.of(snapshot)),
                    subject,
                    progress))
        .orElse(this);
  }

  /**
   * The time that the state is of. For one from just before the log, it is the time at which the
   * log starts.
   */
  public OptionalLong latestStateTime() {
    Coverage coverage = coverage();
    return coverage.stateTime().isPresent() || coverage.lacksHistory()
        ? coverage.stateTime()
        : log().flatMap(log -> coverage.since(log.records(), -1)).stream()
            .mapToLong(Span::from)
            .findFirst();
  }

  /** Without a state from which the log does not go on, since that may be out of date. */
  public Partition withoutStaleState() {
    return coverage().lacksHistory()
        ? new Partition(
            opened, new PartitionData(name(), data.log(), Optional.empty()), subject, progress)
        : this;
  }

  public Ref toFamily(Family family) {
    return store()
        .<Ref>map(state -> new Ref.ToFamily(state.name(), family.name()))
        .orElse(Ref.NONE);
  }

  public Ref toRecord(long position) {
    return new Ref.ToRecord(name(), position);
  }

  /**
   * A model of this partition, which is built once for the case. It must not keep the partition,
   * whose task may be cancelled.
   */
  public <M> M model(Class<M> type, Function<Partition, M> build) {
    return model(type, List.of(), build);
  }

  /** The same for a model that depends on an option, such as the limit. */
  public <M> M model(Class<M> type, Object option, Function<Partition, M> build) {
    return opened.models().get(type, List.of(sources(), option), () -> build.apply(this));
  }

  /** Equal for partitions whose models are equal. */
  private List<Optional<String>> sources() {
    return List.of(data.log().map(Log::name), store().map(Store::name));
  }

  /** The readers, from which models are built. */
  public PartitionData data() {
    return data;
  }

  public Case opened() {
    return opened;
  }

  public Progress progress() {
    return progress;
  }

  /** A model of several partitions together, which is built once for the case and an option. */
  public static <M> M modelOf(
      List<Partition> partitions, Class<M> type, Object option, Supplier<M> build) {
    return partitions.isEmpty()
        ? build.get()
        : partitions
            .get(0)
            .opened
            .models()
            .get(
                type, List.of(partitions.stream().map(Partition::sources).toList(), option), build);
  }

  /** The partitions that meet a requirement. {@code gaps} hears which do not, and why. */
  public static List<Partition> meeting(
      List<Partition> partitions, Requirement<Partition> requirement, Consumer<String> gaps) {
    List<Partition> met = new ArrayList<>();
    Map<String, List<String>> unmet = new LinkedHashMap<>();
    for (Partition partition : partitions) {
      requirement
          .gap()
          .apply(partition)
          .ifPresentOrElse(
              gap -> unmet.computeIfAbsent(gap, unused -> new ArrayList<>()).add(partition.name()),
              () -> met.add(partition));
    }
    unmet.forEach(
        (gap, names) ->
            gaps.accept(
                names.size() == partitions.size()
                    ? gap
                    : Words.listed(names, MAX_NAMED) + ": " + gap));
    return List.copyOf(met);
  }

  public static Release newestRelease(List<Partition> partitions) {
    return Release.newestOf(
        partitions.stream().flatMap(one -> one.release().version().stream()).toList());
  }
}
