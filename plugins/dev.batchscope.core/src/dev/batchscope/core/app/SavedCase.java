package dev.batchscope.core.app;

import dev.batchscope.core.result.Ref;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.core.sql.SavedQuery;
import java.nio.file.Path;
import java.util.List;

/**
 * What a user has set up for a case. {@link SavedCaseFile} reads and writes it.
 *
 * @param inputs none for the demo
 * @param whatIfLog the log that the designs are replayed on, or empty for all
 * @param reply the words with which the reply to the customer begins
 */
public record SavedCase(
    List<Path> inputs,
    GivenLimits limits,
    String notes,
    String whatIfLog,
    List<Design> designs,
    List<Ref> pins,
    String reply,
    List<SavedQuery> queries) {
  public static final SavedCase BLANK =
      new SavedCase(List.of(), GivenLimits.NONE, "", "", List.of(), List.of(), "", List.of());

  /** The designs that change something. */
  public List<Design> filledDesigns() {
    return designs.stream().filter(design -> !design.assignments().isEmpty()).toList();
  }

  public SavedCase withInputs(List<Path> others) {
    return new SavedCase(others, limits, notes, whatIfLog, designs, pins, reply, queries);
  }

  public SavedCase withLimits(GivenLimits others) {
    return new SavedCase(inputs, others, notes, whatIfLog, designs, pins, reply, queries);
  }

  public SavedCase withNotes(String text) {
    return new SavedCase(inputs, limits, text, whatIfLog, designs, pins, reply, queries);
  }

  public SavedCase withWhatIf(String log, List<Design> others) {
    return new SavedCase(inputs, limits, notes, log, others, pins, reply, queries);
  }

  public SavedCase withPins(List<Ref> others) {
    return new SavedCase(inputs, limits, notes, whatIfLog, designs, others, reply, queries);
  }

  public SavedCase withReply(String text) {
    return new SavedCase(inputs, limits, notes, whatIfLog, designs, pins, text, queries);
  }

  public SavedCase withQueries(List<SavedQuery> others) {
    return new SavedCase(inputs, limits, notes, whatIfLog, designs, pins, reply, others);
  }
}
