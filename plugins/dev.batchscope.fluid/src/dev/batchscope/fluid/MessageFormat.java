package dev.batchscope.fluid;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.fluid.log.DocumentIndexer;
import dev.batchscope.fluid.log.FluidLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Reads fetch-tool's {@code messages.json} with its continuations, and replies of {@code /deltas}.
 */
@Component
public final class MessageFormat implements Format {
  private record Page(InputFile file, long firstSequence) {
    /**
     * {@code messages.json} has the stem of {@code messages1.json} and {@code messages (2).json}.
     */
    String stem() {
      String name = file.fileName().replaceFirst("\\.[A-Za-z]+$", "");
      String stem = name.replaceFirst("([-_ .\\d]|\\(\\d+\\))+$", "");
      return stem.isEmpty() ? "deltas" : stem;
    }
  }

  @Override
  public String lookedFor() {
    return "Fluid Framework op streams (messages.json, a reply of /deltas)";
  }

  @Override
  public int rank() {
    return 30;
  }

  @Override
  public void read(Intake intake) {
    intake.unclaimed().stream()
        .filter(file -> file.fileName().equals("messages.json"))
        .forEach(file -> takeInContinuations(file, intake));
    List<List<Page>> documents =
        documentsIn(intake).stream().flatMap(pages -> unmixed(pages, intake)).toList();
    Map<List<Page>, String> names =
        DistinctNames.of(
            documents,
            pages -> pages.get(0).file().folderTitle() + "/" + pages.get(0).stem(),
            pages -> pages.get(0).file().name().replaceFirst("\\.[A-Za-z]+$", ""));
    for (List<Page> pages : documents) {
      List<InputFile> files = pages.stream().map(Page::file).toList();
      Index index = index(files, intake);
      DamageNotes.read(index, files).forEach(intake::add);
      intake.account(DiskUse.Purpose.RECORDS, files.stream().mapToLong(InputFile::size).sum());
      intake.add(new FluidLog(requireNonNull(names.get(pages)), index, false));
    }
  }

  /** fetch-tool goes on in messages1.json and so on, which the user may not have named. */
  private static void takeInContinuations(InputFile first, Intake intake) {
    int number = 1;
    while (intake.beside(first, "messages" + number + ".json").isPresent()) {
      number++;
    }
  }

  /** Files of one folder and stem are taken for pages of one document. */
  private static List<List<Page>> documentsIn(Intake intake) {
    Map<String, List<Page>> byStem = new LinkedHashMap<>();
    for (InputFile file : intake.unclaimed()) {
      intake.progress().check();
      MessageFile.firstSequence(file)
          .ifPresent(
              first -> {
                var page = new Page(file, first);
                intake.claim(file);
                byStem
                    .computeIfAbsent(file.folder() + "/" + page.stem(), unused -> new ArrayList<>())
                    .add(page);
              });
    }
    return byStem.values().stream()
        .map(pages -> pages.stream().sorted(Comparator.comparingLong(Page::firstSequence)).toList())
        .toList();
  }

  /** Pages that hold different messages under one number are documents of their own. */
  private static Stream<List<Page>> unmixed(List<Page> pages, Intake intake) {
    try (Index together = index(pages.stream().map(Page::file).toList(), intake)) {
      return DocumentIndexer.isMixed(together) ? pages.stream().map(List::of) : Stream.of(pages);
    }
  }

  private static Index index(List<InputFile> files, Intake intake) {
    return intake
        .cache()
        .index(
            "fluid " + DocumentIndexer.VERSION + " " + intake.payloadFloor() + " " + files.size(),
            files,
            writer -> build(writer, files, intake));
  }

  private static void build(IndexWriter index, List<InputFile> files, Intake intake) {
    intake
        .progress()
        .begin("Indexing " + files.get(0).name(), files.stream().mapToLong(InputFile::size).sum());
    try (var document = new DocumentIndexer(index, intake.payloadFloor())) {
      files.forEach(file -> MessageFile.read(file, document, intake.progress()));
      DamageNotes.write(index, files, document.finish());
    }
  }
}
