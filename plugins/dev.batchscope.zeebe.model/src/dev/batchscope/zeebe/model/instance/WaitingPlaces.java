package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.KeyList;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.ProcessMessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.state.StateReader;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where the live instances of a partition group wait, the fullest place first.
 *
 * @param instances how many are live of each process
 */
public record WaitingPlaces(List<WaitingPlace> places, Map<String, Long> instances) {
  public static final Requirement<Partition> KNOWN =
      Requirement.of(
          "instances",
          one -> one.store().isPresent() ? Optional.empty() : Instances.of(one).omitsEvents());
  public static final Requirement<PartitionGroup> REQUIRED =
      PartitionGroup.any(KNOWN).forModel("waiting instances", WaitingPlaces::of);

  private record Key(String process, String element) {}

  /** The waiting instances of one element on one partition. */
  private static final class Tally {
    final ElementInstance oldest;
    final KeyList keys = new KeyList();
    long oldestRow = -1;
    String jobType = "";
    String message = "";

    Tally(ElementInstance oldest) {
      this.oldest = oldest;
    }
  }

  public static WaitingPlaces of(PartitionGroup group) {
    return group.model(
        WaitingPlaces.class,
        List.of(),
        unused -> {
          Map<Key, WaitingPlace> places = new LinkedHashMap<>();
          Map<String, Long> instances = new HashMap<>();
          for (Partition partition : group.partitions()) {
            Map<Key, Tally> tallies = tally(partition, instances);
            describeFromLog(partition, tallies);
            describeFromState(partition, tallies.values());
            tallies.forEach(
                (key, tally) -> places.merge(key, placeOf(partition, tally), WaitingPlace::plus));
          }
          return new WaitingPlaces(
              places.values().stream()
                  .sorted(Comparator.comparingLong(place -> -place.count()))
                  .toList(),
              instances);
        });
  }

  private static Map<Key, Tally> tally(Partition partition, Map<String, Long> instances) {
    Map<Key, Tally> tallies = new LinkedHashMap<>();
    Instances.of(partition)
        .forEachLive(
            live -> {
              if (live.isProcessInstance()) {
                instances.merge(live.process(), 1L, Long::sum);
              } else if (live.waitsFor() != Wait.NOTHING) {
                tallies
                    .computeIfAbsent(
                        new Key(live.process(), live.element()), unused -> new Tally(live))
                    .keys
                    .add(() -> new KeyList.Entry(live.instance(), live.element(), -1, Ref.NONE));
              }
            });
    return tallies;
  }

  /** Finds when the oldest of each place started, and what such an element waits for. */
  private static void describeFromLog(Partition partition, Map<Key, Tally> tallies) {
    partition
        .data()
        .log()
        .filter(unused -> !tallies.isEmpty())
        .ifPresent(
            log -> {
              Records records = log.records();
              ZeebeRecords details = log.details();
              Long2ObjectMap<Tally> byOldest = new Long2ObjectOpenHashMap<>();
              tallies.values().forEach(tally -> byOldest.put(tally.oldest.key(), tally));
              boolean[] starts = records.kindsThat(ProcessInstanceValue.ELEMENT_ACTIVATING);
              boolean[] jobs = records.kindsThat(JobValue.CREATED);
              LongSet seen = new LongOpenHashSet();
              records
                  .rowsOf(
                      ProcessInstanceValue.ELEMENT_ACTIVATING
                          .or(JobValue.CREATED)
                          .or(ProcessMessageSubscriptionValue.CREATING),
                      partition.progress())
                  .forEach(
                      row -> {
                        int kind = records.kindId(row);
                        Tally tally =
                            starts[kind]
                                ? byOldest.get(records.key(row))
                                : seen.add(details.subject(row))
                                    ? tallies.get(
                                        new Key(details.process(row), details.element(row)))
                                    : null;
                        if (tally != null && starts[kind]) {
                          tally.oldestRow = row;
                        } else if (tally != null && jobs[kind]) {
                          tally.jobType = details.name(row);
                        } else if (tally != null) {
                          tally.message = details.name(row);
                        }
                      });
            });
  }

  private static void describeFromState(Partition partition, Collection<Tally> tallies) {
    List<Tally> untyped =
        tallies.stream()
            .filter(tally -> tally.jobType.isEmpty() && tally.oldest.waitsFor() != Wait.EVENT)
            .toList();
    if (!untyped.isEmpty() && partition.store().isPresent()) {
      try (StateReader state = partition.data().store().orElseThrow().open()) {
        untyped.forEach(
            tally ->
                tally.jobType =
                    StateValues.JOB_KEY
                        .find(
                            state.get(
                                Families.ELEMENT_INSTANCE_KEY.name(),
                                new Value.Key(tally.oldest.key())))
                        .flatMap(
                            job ->
                                StateValues.JOB_RECORD.find(
                                    state.get(Families.JOBS.name(), new Value.Key(job))))
                        .flatMap(JobValue.JOB_TYPE::find)
                        .orElse(""));
      }
    }
  }

  private static WaitingPlace placeOf(Partition partition, Tally tally) {
    Optional<Span> since =
        partition.log().flatMap(log -> partition.coverage().since(log.records(), tally.oldestRow));
    return new WaitingPlace(
        tally.oldest.process(),
        tally.oldest.element(),
        tally.oldest.waitsFor(),
        tally.keys,
        since,
        tally.oldestRow < 0,
        tally.jobType,
        tally.message);
  }
}
