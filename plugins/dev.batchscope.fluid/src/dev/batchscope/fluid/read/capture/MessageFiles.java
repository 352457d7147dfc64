package dev.batchscope.fluid.read.capture;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Handover;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.FoundJson;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.input.JsonFile;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.fluid.read.log.DocumentIndexer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads fetch-tool's {@code messages.json} with its continuations, and replies of {@code /deltas}.
 */
public final class MessageFiles {
  private static final JsonFile JSON = new JsonFile(Delivery.SHAPE, "Fluid message");
  private static final int MAX_EMPTY_PAGE_BYTES = 4096;
  private static final Pattern EMPTY_PAGE =
      Pattern.compile("\\s*(\\[\\s*]|\\{\\s*\"value\"\\s*:\\s*\\[\\s*][^\\[{]*})\\s*");

  private record Page(InputFile file, long firstSequence) {}

  /** Pages that are read together. The index is a spool's, or the document's own. */
  private record Opened(List<InputFile> files, Index index, boolean isSpool) {}

  private final Captures captures;
  private final Intake intake;
  private final List<Opened> opened = new ArrayList<>();

  private MessageFiles(Captures captures, Intake intake) {
    this.captures = captures;
    this.intake = intake;
  }

  public static void read(Captures captures, Intake intake) {
    intake.unclaimed().stream()
        .filter(file -> file.fileName().equals("messages.json"))
        .forEach(file -> takeInContinuations(file, intake));
    var files = new MessageFiles(captures, intake);
    try {
      files.pagesByStem().forEach(files::open);
    } finally {
      files.handOver();
    }
  }

  /** fetch-tool goes on in messages1.json and so on, which the user may not have named. */
  private static void takeInContinuations(InputFile first, Intake intake) {
    int number = 1;
    while (intake.beside(first, "messages" + number + ".json").isPresent()) {
      number++;
    }
  }

  /** {@code messages.json} has the stem of {@code messages1.json} and {@code messages (2).json}. */
  private static String stemOf(InputFile file) {
    String stem = withoutExtension(file.fileName()).replaceFirst("([-_ .\\d]|\\(\\d+\\))+$", "");
    return stem.isEmpty() ? "deltas" : stem;
  }

  private static String withoutExtension(String name) {
    return name.replaceFirst("\\.[A-Za-z]+$", "");
  }

  /** Files of one folder and stem are taken for pages of one document. */
  private List<List<InputFile>> pagesByStem() {
    Map<String, List<Page>> byStem = new LinkedHashMap<>();
    for (InputFile file : intake.unclaimed()) {
      var first = new AtomicLong();
      JsonFile.Probe probe =
          JSON.probe(
              file,
              JsonFile.START_BYTES,
              intake.progress(),
              found -> {
                Optional<Delivery> delivery = Delivery.of(found, file.name(), found.offset());
                delivery.ifPresent(one -> first.set(one.message().sequence()));
                return delivery.isEmpty();
              });
      probe.fault().ifPresent(reason -> intake.suspect(file, reason));
      if (probe.found()) {
        intake.claim(file);
        byStem
            .computeIfAbsent(file.folder() + "/" + stemOf(file), unused -> new ArrayList<>())
            .add(new Page(file, first.get()));
      }
    }
    for (InputFile file : byStem.isEmpty() ? List.<InputFile>of() : intake.unclaimed()) {
      if (byStem.containsKey(file.folder() + "/" + stemOf(file)) && isEmptyPage(file)) {
        intake.skip(file, "An empty page, as a server sends behind a document's last message.");
      }
    }
    return byStem.values().stream()
        .map(
            pages ->
                pages.stream()
                    .sorted(Comparator.comparingLong(Page::firstSequence))
                    .map(Page::file)
                    .toList())
        .toList();
  }

  private static boolean isEmptyPage(InputFile file) {
    try {
      return file.size() <= MAX_EMPTY_PAGE_BYTES
          && EMPTY_PAGE.matcher(SmallFiles.readText(file.path())).matches();
    } catch (InputException notText) {
      return false;
    }
  }

  /**
   * Pages in order are indexed as they are read. Pages out of order are sorted in a spool first.
   */
  private void open(List<InputFile> files) {
    List<String> names = files.stream().map(InputFile::name).toList();
    Index index =
        intake
            .cache()
            .index(
                captures.recipe("pages " + files.size()),
                files,
                writer -> indexInOrder(writer, files));
    boolean spooled = DocumentIndexer.isDisordered(index);
    if (spooled) {
      index.close();
      index =
          intake
              .cache()
              .index(
                  captures.recipe("spool " + files.size()),
                  files,
                  writer ->
                      MessageSpool.write(
                          writer,
                          names,
                          intake,
                          deliveries -> {
                            var damage = new DamageList();
                            read(
                                files,
                                intake.progress(),
                                damage::add,
                                delivery -> {
                                  deliveries.accept(delivery);
                                  return true;
                                });
                            return damage.all();
                          }));
    }
    List<InputFile> readable =
        JsonFile.withoutRefused(files, DamageNotes.read(index, files), intake);
    if (readable.size() < files.size()) {
      index.close();
      if (!readable.isEmpty()) {
        open(readable);
      }
    } else if (spooled
        && files.size() > 1
        && new MessageSpool(index).parts().stream().anyMatch(MessageSpool.Part::contradictory)) {
      // Pages that hold different messages under one number are documents of their own.
      index.close();
      files.forEach(file -> open(List.of(file)));
    } else {
      opened.add(new Opened(files, index, spooled));
    }
  }

  private void indexInOrder(IndexWriter index, List<InputFile> files) {
    var disordered = new AtomicBoolean();
    try (var document = new DocumentIndexer(index, intake.payloadFloor());
        var steps = new Handover<Runnable>(Runnable::run)) {
      read(
          files,
          intake.progress(),
          damage -> steps.add(() -> document.damage(damage), 0),
          delivery -> {
            steps.add(
                () -> disordered.set(!addInOrder(delivery, document)), delivery.message().chars());
            return !disordered.get();
          });
      steps.finish();
      DamageNotes.write(index, files, document.finish());
    }
  }

  /** Returns whether the messages so far are of one document, and in order. */
  private static boolean addInOrder(Delivery delivery, DocumentIndexer document) {
    if (delivery.document().equals(Document.UNNAMED) && !document.isDisordered()) {
      document.add(delivery.message());
    } else {
      document.markDisordered();
    }
    return !document.isDisordered();
  }

  /** Reads until {@code taker} returns false. */
  private static void read(
      List<InputFile> files,
      Progress progress,
      Consumer<Damage> damage,
      Predicate<Delivery> taker) {
    progress.begin(
        "Indexing " + files.get(0).name(), files.stream().mapToLong(InputFile::size).sum());
    for (InputFile file : files) {
      var page = new PageReader(file, taker);
      JSON.read(file, progress, page, damage);
      if (!page.goesOn) {
        return;
      }
      page.report(
          page.flattened,
          "the contents are flattened to text such as @{...}, so the sizes are too low. PowerShell's ConvertTo-Json needs -Depth 100.",
          damage);
      page.report(
          page.timeless,
          "the timestamp is missing, or is neither an ISO time nor a number since 1970.",
          damage);
    }
  }

  private void handOver() {
    Map<Opened, String> names =
        DistinctNames.of(
            opened,
            one -> one.files.get(0).folderTitle() + "/" + stemOf(one.files.get(0)),
            one -> withoutExtension(one.files.get(0).name()));
    for (Opened one : opened) {
      String name = requireNonNull(names.get(one));
      List<String> files = one.files.stream().map(InputFile::name).toList();
      intake.account(DiskUse.Purpose.RECORDS, one.files.stream().mapToLong(InputFile::size).sum());
      if (one.isSpool) {
        captures.add(
            new MessageSpool(one.index), new Captures.Origin(name, files, Optional.empty()));
      } else {
        captures.add(
            new Capture(
                name,
                Document.UNNAMED,
                one.index,
                files,
                List.of(),
                false,
                Captures.lostMessages(DamageNotes.readNamed(one.index, files)),
                taker ->
                    read(
                        one.files,
                        intake.progress(),
                        reportedAlready -> {},
                        delivery -> {
                          taker.accept(delivery.message());
                          return true;
                        })));
      }
    }
  }

  /** Passes on one file's messages, and counts those that lack their contents or their time. */
  private static final class PageReader implements JsonFile.Visitor {
    private final InputFile file;
    private final Predicate<Delivery> taker;
    boolean goesOn = true;
    long count;
    long flattened;
    long timeless;

    PageReader(InputFile file, Predicate<Delivery> taker) {
      this.file = file;
      this.taker = taker;
    }

    @Override
    public boolean found(FoundJson found) throws IOException {
      Optional<Delivery> delivery = Delivery.of(found, file.name(), found.offset());
      if (delivery.isPresent()) {
        count++;
        flattened += found.isFlattened() ? 1 : 0;
        timeless += delivery.get().message().time() < 0 ? 1 : 0;
        goesOn = taker.test(delivery.get());
      }
      return goesOn;
    }

    void report(long lacking, String sentence, Consumer<Damage> damage) {
      if (lacking > 0) {
        damage.accept(
            new Damage(
                Damage.Type.PARTIAL_EXPORT,
                file.name(),
                -1,
                "In "
                    + Words.number(lacking)
                    + " of its "
                    + Words.count(count, "message")
                    + ", "
                    + sentence));
      }
    }
  }
}
