package dev.batchscope.core.input;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Skipped;
import dev.batchscope.core.model.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A case while it is being opened: the files not claimed yet, and what was made of the others. */
public final class Intake {
  private final Map<Path, InputFile> unclaimed = new LinkedHashMap<>();
  private final List<Log> logs = new ArrayList<>();
  private final List<Store> stores = new ArrayList<>();
  private final List<Damage> damage = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();
  private final Cache cache;
  private final int payloadFloor;
  private final Progress progress;

  Intake(Cache cache, int payloadFloor, Progress progress) {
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

  public Optional<InputFile> find(Path path) {
    return Optional.ofNullable(unclaimed.get(path));
  }

  public void claim(InputFile file) {
    unclaimed.remove(file.path());
  }

  public void skip(InputFile file, String reason) {
    claim(file);
    skip(file.name(), reason);
  }

  public void skip(String name, String reason) {
    skipped.add(new Skipped(name, reason));
  }

  /** The logs read so far, from whose payloads a later format may derive its own. */
  public List<Log> logs() {
    return List.copyOf(logs);
  }

  public void add(Log log) {
    logs.add(log);
  }

  public void add(Store store) {
    stores.add(store);
  }

  public void add(Damage found) {
    damage.add(found);
  }

  void offer(InputFile file) {
    unclaimed.putIfAbsent(file.path(), file);
  }

  Case toCase(List<Path> inputs) {
    unclaimed()
        .forEach(
            file ->
                skip(
                    file,
                    file.size() == 0 ? "The file is empty." : "No format recognises its content."));
    return new Case(
        inputs,
        List.copyOf(logs),
        List.copyOf(stores),
        List.copyOf(damage),
        List.copyOf(skipped),
        cache);
  }
}
