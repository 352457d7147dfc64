package dev.batchscope.zeebe.analysis.query.explain;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.browse.EntityList;
import dev.batchscope.core.browse.EntityProvider;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.SpilledTable;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.entity.EntityStory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Tells the stories of Zeebe's instances, jobs, incidents and messages, and lists the live ones.
 */
@Component
public final class ZeebeEntities implements EntityProvider {
  @Override
  public List<EntityHistory> find(Case opened, long key, Options options, Progress progress) {
    // A key names its partition, unless the inputs do not tell which partition is which.
    return PartitionGroup.all(opened, progress).stream()
        .flatMap(
            group ->
                group.partitions().stream()
                    .filter(partition -> partition.mayHaveMade(key))
                    .flatMap(
                        partition ->
                            EntityStory.of(
                                partition,
                                group.mixesClusters() ? List.of() : group.partitions(),
                                key,
                                options.includePayloads())
                                .stream()))
        .toList();
  }

  @Override
  public List<EntityList> lists(Case opened) {
    return Partition.all(opened, new Progress()).isEmpty()
        ? List.of()
        : List.of(
            list(
                opened,
                EntityLists.INSTANCES,
                "Instances",
                EntityLists::instances,
                Set.of("instances-waiting"),
                Subjects.PROCESS),
            list(
                opened,
                EntityLists.INCIDENTS,
                "Incidents",
                EntityLists::incidents,
                Set.of("open-incidents"),
                Subjects.PROCESS,
                Subjects.ELEMENT),
            list(
                opened,
                EntityLists.JOBS,
                "Jobs",
                EntityLists::jobs,
                Set.of("job-backlog", "job-held", "job-timeouts", "job-retry-loop"),
                Subjects.JOB_TYPE));
  }

  /**
   * A finding with one of the ids leads to the rows that agree with all its subjects in some kinds.
   */
  private static EntityList list(
      Case opened,
      String id,
      String title,
      Function<EntityLists, SpilledTable> read,
      Set<String> findings,
      String... kinds) {
    return new EntityList(
        id,
        title,
        progress ->
            opened
                .models()
                .get(
                    SpilledTable.class,
                    id,
                    () -> {
                      progress.begin("Listing the " + id);
                      return read.apply(new EntityLists(opened, Partition.all(opened, progress)));
                    }),
        finding ->
            Optional.of(finding)
                .filter(one -> findings.contains(one.id()))
                .map(
                    one ->
                        Stream.of(kinds)
                            .flatMap(kind -> sharedTerm(one, kind).stream())
                            .collect(joining(" "))));
  }

  private static Optional<String> sharedTerm(Finding finding, String kind) {
    List<Optional<String>> ids =
        finding.subjects().stream().map(subject -> subject.id(kind)).distinct().toList();
    return ids.size() == 1
        ? ids.get(0).map(id -> new FilterTerm(kind, id).text())
        : Optional.empty();
  }
}
