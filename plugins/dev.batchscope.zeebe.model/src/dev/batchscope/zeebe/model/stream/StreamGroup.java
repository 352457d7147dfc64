package dev.batchscope.zeebe.model.stream;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.read.dump.StreamDump;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The streams of one job type on one side of one dump, and what they would be if merged properly.
 *
 * @param streams one for each stream that the node keeps apart
 * @param workersByStream the clients behind each. Only a gateway lists those, so a broker has none.
 */
public record StreamGroup(
    String file,
    String node,
    String side,
    String jobType,
    List<StreamSettings> streams,
    List<Long> workersByStream) {
  private static final String GATEWAY_SIDE = "client";
  public static final String REPEATED_TENANTS = "repeated-tenant-ids";
  public static final String LIST_ORDER = "list-order";
  public static final String IDENTICAL = "identical-metadata";
  public static final String WORKER_NAME = "worker-name";

  /** What sets streams apart by right. */
  private record Configuration(
      String worker,
      long timeoutMillis,
      Set<String> fetchVariables,
      Set<String> tenantIds,
      Optional<String> tenantFilter) {}

  public static List<StreamGroup> in(Case opened) {
    return opened.sources(StreamDump.class).stream()
        .flatMap(
            dump ->
                Stream.concat(
                    of(dump, GATEWAY_SIDE, dump.client()), of(dump, "remote", dump.remote())))
        .toList();
  }

  private static Stream<StreamGroup> of(
      StreamDump dump, String side, Optional<List<StreamDump.JobStream>> entries) {
    // A gateway lists each client, under the id of the stream into which it was merged.
    Map<String, Map<Object, List<StreamDump.JobStream>>> byType = new TreeMap<>();
    for (StreamDump.JobStream entry : entries.orElse(List.of())) {
      Map<Object, List<StreamDump.JobStream>> streams =
          byType.computeIfAbsent(entry.jobType(), unused -> new LinkedHashMap<>());
      streams
          .computeIfAbsent(
              entry.serverStreamId().isEmpty() ? streams.size() : entry.serverStreamId(),
              unused -> new ArrayList<>())
          .add(entry);
    }
    return byType.entrySet().stream()
        .map(
            type ->
                new StreamGroup(
                    dump.name(),
                    dump.node(),
                    side,
                    type.getKey(),
                    type.getValue().values().stream()
                        .map(merged -> StreamSettings.of(merged.get(0).metadata()))
                        .toList(),
                    type.getValue().values().stream()
                        .filter(unused -> side.equals(GATEWAY_SIDE))
                        .map(merged -> (long) merged.size())
                        .toList()));
  }

  public boolean isGateway() {
    return side.equals(GATEWAY_SIDE);
  }

  public long workers() {
    return workersByStream.stream().mapToLong(count -> count).sum();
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

  /**
   * Releases that print the tenant filter also compare the callers' claims, which no dump shows.
   */
  public boolean comparesClaims() {
    return streams.stream().allMatch(stream -> stream.tenantFilter().isPresent());
  }

  /** The faults first, then the ways in which the streams differ by configuration. */
  public List<String> causes() {
    Map<Configuration, List<StreamSettings>> merged = merged();
    Set<Configuration> configurations = merged.keySet();
    long asListed = distinct(streams, stream -> stream);
    long withoutRepeats =
        merged.values().stream()
            .mapToLong(
                equal ->
                    distinct(
                        equal,
                        stream ->
                            List.of(
                                stream.fetchVariables(),
                                tenants(stream).stream().distinct().toList())))
            .sum();
    return Stream.of(
            Map.entry(REPEATED_TENANTS, asListed > withoutRepeats),
            Map.entry(LIST_ORDER, withoutRepeats > configurations.size()),
            Map.entry(IDENTICAL, streams.size() > asListed),
            Map.entry(WORKER_NAME, distinct(configurations, Configuration::worker) > 1),
            Map.entry("timeout", distinct(configurations, Configuration::timeoutMillis) > 1),
            Map.entry(
                "fetch-variables", distinct(configurations, Configuration::fetchVariables) > 1),
            Map.entry("tenant-ids", distinct(configurations, Configuration::tenantIds) > 1),
            Map.entry("tenant-filter", distinct(configurations, Configuration::tenantFilter) > 1))
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static <T> long distinct(Collection<T> items, Function<T, ?> by) {
    return items.stream().map(by).distinct().count();
  }

  private Map<Configuration, List<StreamSettings>> merged() {
    return streams.stream()
        .collect(
            Collectors.groupingBy(
                stream ->
                    new Configuration(
                        stream.worker(),
                        stream.timeoutMillis(),
                        Set.copyOf(stream.fetchVariables()),
                        Set.copyOf(tenants(stream)),
                        stream.tenantFilter())));
  }

  private static List<String> tenants(StreamSettings stream) {
    return stream.tenantIds().orElse(List.of());
  }

  public boolean isSplit() {
    return observed() > expected();
  }

  public Subject subject() {
    return Subjects.ZEEBE.with(Subjects.JOB_TYPE, jobType);
  }

  /** The workers of one job type on all gateways. A gateway that was dumped twice counts once. */
  public static long workers(List<StreamGroup> ofOneType) {
    return ofOneType.stream()
        .collect(Collectors.toMap(StreamGroup::node, StreamGroup::workers, Math::max))
        .values()
        .stream()
        .mapToLong(count -> count)
        .sum();
  }
}
