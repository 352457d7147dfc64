package dev.batchscope.core.model;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.index.SorterFactory;
import dev.batchscope.core.index.TupleSorter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that was opened together. Closing it releases the files.
 *
 * @param files all that were read, also through a link or as the continuation of an input
 * @param failures the formats that could not be loaded, or stopped while they read
 * @param identity changes whenever an analysis of it may
 * @param companions what comes with the data, such as application logs and configuration
 * @param logs one copy of each; the further ones are the {@code replicas}
 */
public record Case(
    List<Path> inputs,
    List<Path> files,
    List<Log> logs,
    List<Replica> replicas,
    List<Mismatch> mismatches,
    List<Store> stores,
    List<Dump> dumps,
    List<Source> companions,
    List<Damage> damage,
    List<Skipped> skipped,
    List<PluginFailure> failures,
    List<DiskUse> diskUse,
    Cache cache,
    Models models,
    String identity)
    implements AutoCloseable, SorterFactory {
  private static final int MAX_NAMED = 20;

  /** The sources of a type. Further copies of a log are left out. */
  public <T extends Source> List<T> sources(Class<T> type) {
    return Stream.of(logs, stores, dumps, companions)
        .flatMap(List::stream)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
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
        mismatches,
        stores,
        List.copyOf(named),
        companions,
        damage,
        skipped,
        failures,
        diskUse,
        cache,
        models,
        nodesByFile.isEmpty() ? identity : identity + nodesByFile);
  }

  /** The logs with their further copies, each beside the one that is counted. */
  public List<Log> allLogs() {
    Map<Log, List<Log>> copies =
        replicas.stream()
            .collect(
                Collectors.groupingBy(
                    Replica::counted, Collectors.mapping(Replica::log, Collectors.toList())));
    return logs.stream()
        .flatMap(log -> Stream.concat(Stream.of(log), copies.getOrDefault(log, List.of()).stream()))
        .toList();
  }

  /**
   * What was not read, or only in part. Every front end tells from this whether a case is whole.
   */
  public Unread unread() {
    return Unread.of(damage);
  }

  public Log log(String name) {
    return named(allLogs(), name, "log");
  }

  /** The first log that has records, or else the first of all. There must be one. */
  public Log firstFilledLog() {
    return logs.stream().filter(log -> log.records().count() > 0).findFirst().orElse(logs.get(0));
  }

  public List<TextLog> textLogs() {
    return sources(TextLog.class);
  }

  public TextLog textLog(String name) {
    return named(textLogs(), name, "application log");
  }

  public Store store(String name) {
    return named(stores, name, "store");
  }

  /**
   * A view of one log, its stores, and whatever else may be about its subject: dumps, damage and
   * skipped files. Close the case, not the view.
   */
  public Case only(String name) {
    List<Replica> parts =
        replicas.stream()
            .filter(copy -> copy.joined() && copy.counted().name().equals(name))
            .toList();
    List<String> names =
        Stream.concat(Stream.of(name), parts.stream().map(copy -> copy.log().name())).toList();
    List<Store> own =
        stores.stream()
            .filter(store -> names.stream().anyMatch(one -> store.name().startsWith(one + "/")))
            .toList();
    boolean stateOnly =
        !own.isEmpty() && allLogs().stream().noneMatch(log -> log.name().equals(name));
    List<Log> chosen = stateOnly ? List.of() : List.of(log(name));
    Subject subject = (stateOnly ? own.get(0) : log(name)).subject();
    List<Dump> related =
        dumps.stream().filter(dump -> !dump.subject().conflictsWith(subject)).toList();
    Predicate<String> concerns =
        concerning(
            Stream.of(chosen, parts.stream().map(Replica::log).toList(), own).flatMap(List::stream),
            related);
    return new Case(
        inputs,
        files,
        chosen,
        parts,
        mismatches.stream()
            .filter(one -> names.contains(one.log().name()) || names.contains(one.other().name()))
            .toList(),
        own.stream().map(store -> store.among(own, name)).toList(),
        related.stream().map(dump -> dump.narrowedTo(subject)).toList(),
        companions.stream().filter(one -> !one.subject().conflictsWith(subject)).toList(),
        damage.stream().filter(one -> concerns.test(one.file())).toList(),
        skipped.stream().filter(one -> concerns.test(one.input())).toList(),
        failures,
        diskUse,
        cache,
        models,
        identity + " only " + name);
  }

  /**
   * Tells the files that may concern some sources: all but those which another source owns, or
   * which lie in or below the folder of another's files. An unreadable archive could hold any log.
   */
  private Predicate<String> concerning(Stream<? extends Source> chosen, List<Dump> related) {
    Set<String> own = placesOf(chosen);
    Set<String> all = placesOf(Stream.concat(allLogs().stream(), stores.stream()));
    // A dump is one file, and says nothing of its neighbours.
    related.forEach(dump -> own.addAll(dump.files()));
    dumps.forEach(dump -> all.addAll(dump.files()));
    return file ->
        Stream.iterate(file, place -> !place.isEmpty(), Case::folderOf)
            .filter(all::contains)
            .findFirst()
            .map(own::contains)
            .orElse(true);
  }

  private static Set<String> placesOf(Stream<? extends Source> sources) {
    return sources
        .flatMap(source -> source.files().stream())
        // The top folder of an input holds whatever else the customer sent, too.
        .flatMap(
            file ->
                folderOf(file).contains("/") ? Stream.of(file, folderOf(file)) : Stream.of(file))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static String folderOf(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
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
  @Override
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
                            : Words.listed(sources.stream().map(Source::name).toList(), MAX_NAMED))
                        + "."));
  }

  @Override
  public void close() {
    models.close();
    allLogs().forEach(Source::close);
    stores.forEach(Source::close);
    dumps.forEach(Source::close);
    companions.forEach(Source::close);
    cache.release();
  }
}
