package dev.batchscope.zeebe.read;

import dev.batchscope.core.CacheException;
import dev.batchscope.core.InputException;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DamageSearch;
import dev.batchscope.core.model.Fact;
import dev.batchscope.rocksdb.RocksDatabase;
import dev.batchscope.zeebe.read.state.SnapshotChecksum;
import dev.batchscope.zeebe.read.state.StateIndexer;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** A snapshot or runtime folder, indexed but not yet named. */
record FoundState(
    PartitionFolder partition,
    String kind,
    Path folder,
    Path storedIn,
    Index index,
    List<Fact> facts,
    List<String> files,
    DamageSearch damageSearch) {
  private static final Pattern SNAPSHOT_ID =
      Pattern.compile("\\d+-\\d+-\\d+-(\\d+)(-\\d+(-\\p{XDigit}+)?)?");
  private static final String CHECKSUM = ".checksum";

  /** Opens the databases that are Zeebe's, and leaves the others to other formats. */
  static void findAll(Intake intake, Set<Path> logFolders, List<FoundState> states) {
    for (List<InputFile> files : RocksDatabase.foldersIn(intake)) {
      InputFile marker = files.get(0);
      List<Damage> damage = new ArrayList<>();
      try {
        open(marker.folder(), files, logFolders, intake, damage).ifPresent(states::add);
      } catch (CacheException notTheInputs) {
        throw notTheInputs;
      } catch (InputException failure) {
        giveUp(files, String.valueOf(failure.getMessage()), damage, intake);
      }
    }
    reportIncomplete(intake);
  }

  /** Where the checksums already say what is wrong, the store needs no second error. */
  private static void giveUp(
      List<InputFile> files, String reason, List<Damage> damage, Intake intake) {
    files.forEach(intake::claim);
    String folder =
        files.get(0).folderName().isEmpty() ? files.get(0).name() : files.get(0).folderName();
    if (damage.isEmpty()) {
      intake.unreadable(folder, reason);
    } else {
      intake.skip(folder, reason);
    }
  }

  /** Snapshots that lack the files by which a database is recognised, or their whole folder. */
  private static void reportIncomplete(Intake intake) {
    Map<Path, List<InputFile>> folders =
        intake.unclaimed().stream()
            .collect(
                Collectors.groupingBy(InputFile::folder, LinkedHashMap::new, Collectors.toList()));
    folders.forEach(
        (folder, files) -> {
          if (isPending(folder) && String.valueOf(folder.getFileName()).matches("\\d+-\\d+-.*")) {
            passOverPending(files, intake);
          } else if (isSnapshot(folder, intake)) {
            List<Damage> damage =
                new ArrayList<>(verify(checksumOf(folder, files, intake), files, intake));
            if (damage.isEmpty()) {
              damage.add(
                  new Damage(
                      Damage.Type.SNAPSHOT_CHECKSUM,
                      files.get(0).folderName(),
                      -1,
                      "The snapshot lacks its file CURRENT or its MANIFEST."));
              intake.add(damage.get(0));
            }
            giveUp(
                files,
                "A snapshot that lacks the files from which RocksDB starts.",
                damage,
                intake);
          }
        });
    for (InputFile file : intake.unclaimed()) {
      if (file.fileName().endsWith(CHECKSUM)
          && SNAPSHOT_ID.matcher(FilenameUtils.getBaseName(file.fileName())).matches()) {
        intake.claim(file);
        intake.add(
            new Damage(
                Damage.Type.SNAPSHOT_CHECKSUM,
                file.name(),
                -1,
                "The snapshot that this file belongs to is missing."));
      }
    }
  }

  private static boolean isSnapshot(Path folder, Intake intake) {
    // A date or an address can look like a snapshot's id, so the name alone does not tell.
    return intake.find(folder.resolve("zeebe.metadata")).isPresent()
        || (SNAPSHOT_ID.matcher(String.valueOf(folder.getFileName())).matches()
            && (String.valueOf(folder.getParent()).endsWith("snapshots")
                || checksumOf(folder, List.of(), intake).isPresent()));
  }

  private static void passOverPending(List<InputFile> files, Intake intake) {
    files.forEach(intake::claim);
    intake.skip(files.get(0).folderName(), "A snapshot that was still being taken or received.");
  }

  private static boolean isPending(Path folder) {
    return folder.getParent() != null && folder.getParent().endsWith("pending");
  }

  private static Optional<InputFile> checksumOf(Path folder, List<InputFile> files, Intake intake) {
    return intake
        .find(folder.resolveSibling(folder.getFileName() + CHECKSUM))
        .or(() -> files.stream().filter(file -> file.fileName().endsWith(CHECKSUM)).findFirst());
  }

  private static List<Damage> verify(
      Optional<InputFile> checksum, List<InputFile> found, Intake intake) {
    checksum.ifPresent(intake::claim);
    List<Damage> damage =
        checksum
            .map(file -> SnapshotChecksum.verify(file, withoutChecksum(found), intake))
            .orElse(List.of());
    damage.forEach(intake::add);
    return damage;
  }

  private static List<InputFile> withoutChecksum(List<InputFile> files) {
    return files.stream().filter(file -> !file.fileName().endsWith(CHECKSUM)).toList();
  }

  private static Optional<FoundState> open(
      Path folder,
      List<InputFile> found,
      Set<Path> logFolders,
      Intake intake,
      List<Damage> damage) {
    String name = String.valueOf(folder.getFileName());
    Path parent = Objects.requireNonNullElse(folder.getParent(), folder);
    Matcher id = SNAPSHOT_ID.matcher(name);
    Optional<InputFile> checksum = checksumOf(folder, found, intake);
    boolean snapshot = id.matches() || isSnapshot(folder, intake);
    if (!isSnapshot(folder, intake)
        && !logFolders.contains(parent)
        && !StateIndexer.isZeebeState(found.get(0).storedIn())) {
      return Optional.empty();
    }
    if (isPending(folder)) {
      passOverPending(found, intake);
      return Optional.empty();
    }
    found.forEach(intake::claim);
    damage.addAll(verify(checksum, found, intake));
    List<InputFile> files = withoutChecksum(found);
    Index index = StateIndexer.open(files, intake);
    List<Fact> facts =
        new ArrayList<>(
            List.of(
                new Fact(
                    "Last processed position",
                    Long.toString(StateIndexer.lastProcessedPosition(index)))));
    if (id.matches()) {
      facts.add(
          new Fact(
              "Lowest exported position",
              id.group(1).equals(Long.toString(Long.MAX_VALUE)) ? "no exporter" : id.group(1)));
    }
    if (snapshot || checksum.isPresent()) {
      facts.add(
          new Fact(
              "Checksum",
              checksum.isEmpty()
                  ? "not checked: no .checksum file was opened with it"
                  : damage.isEmpty() ? "verified" : "does not match"));
    }
    // A checkpoint has no lock file, which tells a renamed snapshot from a runtime folder.
    boolean runtime =
        !snapshot
            && checksum.isEmpty()
            && (name.equals(ZeebeStore.RUNTIME)
                || files.stream()
                    .anyMatch(file -> Set.of("LOCK", "LOG", "IDENTITY").contains(file.fileName())));
    Path home =
        String.valueOf(parent.getFileName()).endsWith("snapshots")
            ? Objects.requireNonNullElse(parent.getParent(), parent)
            : parent;
    return Optional.of(
        new FoundState(
            PartitionFolder.at(home, StateIndexer.partition(index)),
            runtime ? ZeebeStore.RUNTIME : ZeebeStore.SNAPSHOT,
            folder,
            files.get(0).storedIn(),
            index,
            List.copyOf(facts),
            Stream.concat(
                    Stream.of(found.get(0).folderName()), checksum.stream().map(InputFile::name))
                .toList(),
            damageSearch(snapshot, checksum.isPresent())));
  }

  private static DamageSearch damageSearch(boolean snapshot, boolean withChecksum) {
    DamageSearch database = DamageSearch.of(Damage.Type.STORE_DAMAGED, Damage.Type.STORE_TORN);
    if (withChecksum) {
      return database.with(Damage.Type.SNAPSHOT_CHECKSUM);
    }
    return snapshot
        ? database.withGap(
            Damage.Type.SNAPSHOT_CHECKSUM,
            "The snapshot came without its .checksum file. Ask for the folder that holds both.")
        : database;
  }

  FoundState in(PartitionFolder other) {
    return new FoundState(other, kind, folder, storedIn, index, facts, files, damageSearch);
  }

  /** Its name below its partition's. */
  String localName() {
    return kind.equals(ZeebeStore.RUNTIME) ? kind : "snapshots/" + folder.getFileName();
  }
}
