package dev.batchscope.core.input;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Dump;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Models;
import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.model.Replica;
import dev.batchscope.core.model.Skipped;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.service.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A case while it is being opened: the files not claimed yet, and what was made of the others. */
public final class Intake {
  private final Map<Path, InputFile> unclaimed = new LinkedHashMap<>();
  private final List<InputFile> offered = new ArrayList<>();
  private final Map<Path, String> suspected = new HashMap<>();
  private final List<Log> logs = new ArrayList<>();
  private final List<Store> stores = new ArrayList<>();
  private final List<Dump> dumps = new ArrayList<>();
  private final List<Source> companions = new ArrayList<>();
  private final Set<Path> shared = new HashSet<>();
  private final List<Damage> damage = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();
  private final List<PluginFailure> failures = new ArrayList<>();
  private final Map<DiskUse.Purpose, Long> uses = new EnumMap<>(DiskUse.Purpose.class);

  /** The log that each store is the state of, by the store's name. */
  private final Map<String, String> homes = new HashMap<>();

  /** The files at or below each input that the user gave, by its name. */
  private final Map<String, List<Path>> given = new LinkedHashMap<>();

  /** The files that came out of each archive. */
  private final Map<Path, List<Path>> contents = new HashMap<>();

  private final Replicas copies;
  private final Cache cache;
  private final int payloadFloor;
  private final Progress progress;

  Intake(List<Format> formats, Cache cache, int payloadFloor, Progress progress) {
    copies = new Replicas(formats, this);
    this.cache = cache;
    this.payloadFloor = payloadFloor;
    this.progress = progress;
  }

  public Cache cache() {
    return cache;
  }

  /** The size from which payloads must be indexed. */
  public int payloadFloor() {
    return payloadFloor;
  }

  public Progress progress() {
    return progress;
  }

  public List<InputFile> unclaimed() {
    return List.copyOf(unclaimed.values());
  }

  /** The unclaimed file with this {@link InputFile#place}. */
  public Optional<InputFile> find(Path path) {
    return Optional.ofNullable(unclaimed.get(path));
  }

  /** A file that continues one of the inputs, even if the user named only that one. */
  public Optional<InputFile> beside(InputFile file, String fileName) {
    Path path = file.folder().resolve(fileName);
    String name = file.name().substring(0, file.name().lastIndexOf('/') + 1) + fileName;
    if (!unclaimed.containsKey(path) && Files.isRegularFile(path)) {
      try {
        offer(InputFile.of(path, name));
      } catch (IOException failure) {
        unreadable(name, InputWalker.unreadable(failure));
      }
    }
    return find(path);
  }

  public void claim(InputFile file) {
    unclaimed.remove(file.place());
  }

  /** Says that a file was read, but leaves it to the later formats, which may find more in it. */
  public void share(InputFile file) {
    shared.add(file.path());
  }

  public boolean isShared(InputFile file) {
    return shared.contains(file.path());
  }

  /** Passes over a file that holds nothing to measure, so that no figure lacks anything. */
  public void skip(InputFile file, String reason) {
    claim(file);
    skip(file.name(), reason);
  }

  public void skip(String name, String reason) {
    skipped.add(new Skipped(name, reason));
  }

  /** Gives up on a file that holds data, or may hold some. The case is then not complete. */
  public void unreadable(InputFile file, String reason) {
    claim(file);
    unreadable(file.name(), reason);
  }

  public void unreadable(String name, String reason) {
    skip(name, reason);
    add(new Damage(Damage.Type.UNREADABLE, name, -1, reason));
  }

  /**
   * Says what a file looks like that a format could not parse. Other formats still get their turn,
   * and if none claims the file, it is unreadable for the first such reason.
   */
  public void suspect(InputFile file, String reason) {
    suspected.putIfAbsent(file.path(), reason);
  }

  public boolean isSuspected(InputFile file) {
    return suspected.containsKey(file.path());
  }

  /** The logs read so far, from whose payloads a later format may derive its own. */
  public List<Log> logs() {
    return Stream.concat(logs.stream(), copies.among(logs).joined().stream()).toList();
  }

  /** Which of the logs so far are further copies of others. */
  public List<Replica> replicas() {
    return copies.among(logs).replicas();
  }

  public void add(Log log) {
    logs.add(log);
  }

  public void add(Store store) {
    stores.add(store);
    account(DiskUse.Purpose.LIVE_STATE, store.footprint().liveBytes());
    account(DiskUse.Purpose.DEAD_STATE, store.footprint().deadBytes());
  }

  /** Adds the state of a log. The states of all its copies then compete for being the newest. */
  public void add(Store store, String log) {
    homes.put(store.name(), log);
    add(store);
  }

  /** Says what some of the input's bytes are. Those that nobody explains are other files. */
  public void account(DiskUse.Purpose purpose, long bytes) {
    uses.merge(purpose, bytes, Long::sum);
    uses.merge(DiskUse.Purpose.OTHER, -bytes, Long::sum);
  }

  public void add(Dump dump) {
    dumps.add(dump);
  }

  /** Adds what comes with the data, such as an application log or the configuration. */
  public void addCompanion(Source companion) {
    companions.add(companion);
  }

  /** All that was read so far. */
  public List<Source> sources() {
    return Stream.of(logs(), stores, dumps, companions).<Source>flatMap(List::stream).toList();
  }

  private int sourceCount() {
    return logs.size() + stores.size() + dumps.size() + companions.size();
  }

  public void add(Damage found) {
    damage.add(found);
  }

  void add(PluginFailure failure) {
    failures.add(failure);
  }

  /**
   * Gives a format its turn. If it crashes, the sources that it has added are kept. If it has added
   * none, the files that it claimed go to the other formats.
   */
  void readWith(Format format) {
    var before = new LinkedHashMap<>(unclaimed);
    int sources = sourceCount();
    if (guard(
                format,
                () -> {
                  format.read(this);
                  return Optional.of(true);
                })
            .isEmpty()
        && sourceCount() == sources) {
      unclaimed.clear();
      unclaimed.putAll(before);
    }
  }

  /** Runs a format's code. A crash is noted as its failure, and gives no answer. */
  <T> Optional<T> guard(Format format, Supplier<Optional<T>> work) {
    try {
      return work.get();
    } catch (CancellationException | InputException | UncheckedIOException noCrash) {
      // A cancel or a full disk would stop the other formats too.
      throw noCrash;
    } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError crash) {
      add(new PluginFailure(format.getClass().getName(), Failure.ofCrash(crash).cause()));
      return Optional.empty();
    }
  }

  void offer(InputFile file) {
    if (unclaimed.putIfAbsent(file.place(), file) == null) {
      offered.add(file);
      uses.merge(DiskUse.Purpose.OTHER, file.size(), Long::sum);
    }
  }

  void give(String input, List<InputFile> files) {
    given.put(input, files.stream().map(InputFile::path).toList());
  }

  void replace(InputFile archive, List<InputFile> content) {
    contents.put(archive.path(), content.stream().map(InputFile::path).toList());
  }

  /** Lets go of everything, when the opening fails. */
  void discard() {
    copies.discard();
    Stream.of(logs, stores, dumps, companions).flatMap(List::stream).forEach(Source::close);
    cache.release();
  }

  Case toCase(List<Path> inputs) {
    settleUnclaimed();
    Replicas.Outcome found = copies.among(logs);
    Map<Log, Log> counted =
        found.replicas().stream().collect(Collectors.toMap(Replica::log, Replica::counted));
    return new Case(
        inputs,
        offered.stream().map(InputFile::path).toList(),
        logs.stream().map(log -> counted.getOrDefault(log, log)).distinct().toList(),
        List.copyOf(found.replicas()),
        List.copyOf(found.mismatches()),
        storesBy(found.replicas()),
        List.copyOf(dumps),
        List.copyOf(companions),
        List.copyOf(damage),
        List.copyOf(skipped),
        List.copyOf(failures),
        uses.entrySet().stream()
            .filter(use -> use.getValue() != 0)
            .map(use -> new DiskUse(use.getKey(), use.getValue()))
            .toList(),
        cache,
        new Models(),
        Cache.digest(
            Stream.of(
                    Stream.of(Cache.identity("case", offered)),
                    offered.stream().map(InputFile::name),
                    failures.stream().map(PluginFailure::plugin),
                    skipped.stream().map(one -> one.input() + one.reason()))
                .flatMap(texts -> texts)));
  }

  /** No file leaves without a verdict, and no given input leaves unread without a word. */
  private void settleUnclaimed() {
    unclaimed.values().removeIf(this::isShared);
    Set<Path> unrecognised = new HashSet<>();
    for (InputFile file : unclaimed()) {
      Optional<String> fault =
          Optional.ofNullable(suspected.get(file.path())).or(() -> Unrecognised.faultOf(file));
      if (fault.isPresent()) {
        unreadable(file, fault.get());
      } else if (given.containsKey(file.name())) {
        unreadable(file, Unrecognised.reasonFor(file));
      } else {
        unrecognised.add(file.path());
        skip(file, Unrecognised.reasonFor(file));
      }
    }
    NavigableSet<String> reported =
        damage.stream().map(one -> one.file() + "/").collect(Collectors.toCollection(TreeSet::new));
    given.forEach(
        (input, files) -> {
          boolean explained =
              Objects.toString(reported.ceiling(input + "/"), "").startsWith(input + "/");
          if (!explained
              && files.stream()
                  .flatMap(file -> contents.getOrDefault(file, List.of(file)).stream())
                  .allMatch(unrecognised::contains)) {
            unreadable(input, "It holds nothing that Batchscope reads.");
          }
        });
  }

  private List<Store> storesBy(List<Replica> replicas) {
    Map<String, String> counted =
        replicas.stream()
            .collect(Collectors.toMap(copy -> copy.log().name(), copy -> copy.counted().name()));
    Function<Store, String> logOf =
        store -> {
          String home = homes.getOrDefault(store.name(), "");
          return counted.getOrDefault(home, home);
        };
    Map<String, List<Store>> rivals = stores.stream().collect(Collectors.groupingBy(logOf));
    return stores.stream()
        .map(
            store ->
                homes.containsKey(store.name())
                    ? store.among(
                        requireNonNull(rivals.get(logOf.apply(store))), logOf.apply(store))
                    : store)
        .toList();
  }
}
