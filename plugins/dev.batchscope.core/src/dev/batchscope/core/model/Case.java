package dev.batchscope.core.model;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.index.TupleSorter;
import dev.batchscope.core.input.Cache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Everything that was opened together. Closing it releases the files.
 *
 * @param files all that were read, also through a link or as the continuation of an input
 * @param identity changes whenever an analysis of it may
 * @param logs one copy of each; the further ones are the {@code replicas}
 */
public record Case(
    List<Path> inputs,
    List<Path> files,
    List<Log> logs,
    List<Replica> replicas,
    List<Store> stores,
    List<Dump> dumps,
    List<Damage> damage,
    List<Skipped> skipped,
    List<DiskUse> diskUse,
    Cache cache,
    String identity)
    implements AutoCloseable {

  public <T extends Log> List<T> logs(Class<T> type) {
    return logs.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public <T extends Dump> List<T> dumps(Class<T> type) {
    return dumps.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /**
   * A view in which the dumps of these files are from these nodes. Close the case, not the view.
   */
  public Case withNodes(Map<String, String> nodesByFile) {
    List<Dump> named = new ArrayList<>(dumps);
    nodesByFile.forEach(
        (file, node) -> {
          Predicate<Dump> meant =
              dump -> ("/" + dump.name()).endsWith("/" + file) || file.endsWith("/" + dump.name());
          if (dumps.stream().noneMatch(meant)) {
            throw new InputException("No dump was read from a file named '" + file + "'.");
          }
          named.replaceAll(dump -> meant.test(dump) ? dump.onNode(node) : dump);
        });
    return new Case(
        inputs,
        files,
        logs,
        replicas,
        stores,
        List.copyOf(named),
        damage,
        skipped,
        diskUse,
        cache,
        nodesByFile.isEmpty() ? identity : identity + nodesByFile);
  }

  /** The logs with their further copies, each beside the one that is counted. */
  public List<Log> allLogs() {
    return logs.stream()
        .flatMap(
            log ->
                Stream.concat(
                    Stream.of(log),
                    replicas.stream().filter(copy -> copy.counted().equals(log)).map(Replica::log)))
        .toList();
  }

  public Log log(String name) {
    return named(allLogs(), name, "log");
  }

  public Store store(String name) {
    return named(stores, name, "store");
  }

  /** A view of one log and the stores that belong to it. Close the case, not the view. */
  public Case only(String name) {
    List<Store> own = stores.stream().filter(store -> store.name().startsWith(name + "/")).toList();
    boolean stateOnly =
        !own.isEmpty() && allLogs().stream().noneMatch(log -> log.name().equals(name));
    return new Case(
        inputs,
        files,
        stateOnly ? List.of() : List.of(log(name)),
        List.of(),
        own.stream().map(store -> store.among(own, name)).toList(),
        dumps,
        damage,
        skipped,
        diskUse,
        cache,
        identity + " only " + name);
  }

  /** The stores that describe the present, one for each state. */
  public List<Store> newestStores() {
    return stores.stream().filter(Store::isNewest).toList();
  }

  /** The names of the inputs, without their folders. */
  public String title() {
    return inputs.stream().map(input -> String.valueOf(input.getFileName())).collect(joining(", "));
  }

  /** A sorter that spills into the cache folder. */
  public TupleSorter sorter(int width, Progress progress) {
    return new TupleSorter(width, cache::scratchFile, progress);
  }

  private static <T extends Source> T named(List<T> sources, String name, String noun) {
    return sources.stream()
        .filter(source -> source.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "There is no "
                        + noun
                        + " named '"
                        + name
                        + "'. The input has "
                        + (sources.isEmpty()
                            ? "none"
                            : sources.stream().map(Source::name).collect(joining(", ")))
                        + "."));
  }

  @Override
  public void close() {
    allLogs().forEach(Source::close);
    stores.forEach(Source::close);
    cache.release();
  }
}
