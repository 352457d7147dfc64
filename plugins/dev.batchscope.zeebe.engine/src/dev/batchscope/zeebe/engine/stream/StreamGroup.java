package dev.batchscope.zeebe.engine.stream;

import dev.batchscope.core.model.Case;
import dev.batchscope.zeebe.dump.StreamDump;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The streams of one job type on one side of one dump, and what they would be if merged properly.
 *
 * @param streams one for each stream that the node keeps apart
 */
public record StreamGroup(
    StreamDump dump, String side, String jobType, List<StreamDump.Metadata> streams) {
  public static final String REPEATED_TENANTS = "repeated-tenant-ids";
  public static final String LIST_ORDER = "list-order";
  public static final String IDENTICAL = "identical-metadata";

  public static List<StreamGroup> in(Case opened) {
    return opened.dumps(StreamDump.class).stream()
        .flatMap(
            dump ->
                Stream.concat(of(dump, "client", dump.client()), of(dump, "remote", dump.remote())))
        .toList();
  }

  private static Stream<StreamGroup> of(
      StreamDump dump, String side, Optional<List<StreamDump.JobStream>> entries) {
    // A gateway lists each client, under the id of the stream into which it was merged.
    Set<String> seen = new HashSet<>();
    Map<String, List<StreamDump.Metadata>> byType = new TreeMap<>();
    for (StreamDump.JobStream entry : entries.orElse(List.of())) {
      if (entry.serverStreamId().isEmpty() || seen.add(entry.serverStreamId())) {
        byType.computeIfAbsent(entry.jobType(), unused -> new ArrayList<>()).add(entry.metadata());
      }
    }
    return byType.entrySet().stream()
        .map(type -> new StreamGroup(dump, side, type.getKey(), type.getValue()));
  }

  /** The streams of all job types, each counted where a node has the most. */
  public static long total(List<StreamGroup> groups, ToIntFunction<StreamGroup> count) {
    return groups.stream()
        .collect(Collectors.toMap(StreamGroup::jobType, count::applyAsInt, Math::max))
        .values()
        .stream()
        .mapToLong(most -> most)
        .sum();
  }

  public int observed() {
    return streams.size();
  }

  /** How many are left when the lists are compared as sets. */
  public int expected() {
    return merged().size();
  }

  public boolean showsTenants() {
    return streams.stream().allMatch(stream -> stream.tenantIds().isPresent());
  }

  /** The faults first, then the ways in which the streams differ by configuration. */
  public List<String> causes() {
    Set<String> causes = new LinkedHashSet<>();
    for (List<StreamDump.Metadata> equal : merged().values()) {
      long raw = equal.stream().distinct().count();
      long withoutRepeats =
          equal.stream()
              .map(
                  stream ->
                      List.of(
                          stream.fetchVariables(), tenants(stream).stream().distinct().toList()))
              .distinct()
              .count();
      Map.of(
              REPEATED_TENANTS,
              raw > withoutRepeats,
              LIST_ORDER,
              withoutRepeats > 1,
              IDENTICAL,
              equal.size() > raw)
          .forEach((cause, holds) -> causes.add(holds ? cause : ""));
    }
    List<String> all =
        new ArrayList<>(
            Stream.of(REPEATED_TENANTS, LIST_ORDER, IDENTICAL).filter(causes::contains).toList());
    List<String> names = List.of("worker-name", "timeout", "fetch-variables", "tenant-ids");
    IntStream.range(0, names.size())
        .filter(
            field ->
                merged().keySet().stream().map(fields -> fields.get(field)).distinct().count() > 1)
        .mapToObj(names::get)
        .forEach(all::add);
    return all;
  }

  private Map<List<Object>, List<StreamDump.Metadata>> merged() {
    return streams.stream()
        .collect(
            Collectors.groupingBy(
                stream ->
                    List.of(
                        stream.worker(),
                        stream.timeoutMillis(),
                        Set.copyOf(stream.fetchVariables()),
                        Set.copyOf(tenants(stream)))));
  }

  private static List<String> tenants(StreamDump.Metadata stream) {
    return stream.tenantIds().orElse(List.of());
  }
}
