package dev.batchscope.analysis.tables;

import dev.batchscope.analysis.model.DuplicateGroup;
import dev.batchscope.analysis.model.Duplicates;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Lists the payloads that are stored more than once. */
@Component
public final class DuplicateAnalyzer implements TableAnalyzer {
  private static final int PREVIEW_CHARACTERS = 120;
  private static final int MAX_ROWS = 50;

  @Override
  public String id() {
    return "duplicates";
  }

  @Override
  public int rank() {
    return 10;
  }

  @Override
  public Topic topic() {
    return Topic.DUPLICATES;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Duplicates found = Duplicates.of(opened, options.minPayload(), progress);
    TableOf<DuplicateGroup> columns =
        new TableOf<DuplicateGroup>("duplicates", "Duplicated payloads")
            .text("payload", "Payload", DuplicateGroup::label)
            .bytes("payloadBytes", "Size", DuplicateGroup::payloadBytes)
            .count("copies", "In logs", DuplicateGroup::logCopies)
            .count("storeCopies", "In state", DuplicateGroup::storeCopies)
            .bytes("redundantBytes", "Redundant", DuplicateGroup::redundantBytes)
            .summed()
            .bytes("savableBytes", "Could save", DuplicateGroup::savableBytes)
            .summed()
            .count("sentCopies", "Sent", DuplicateGroup::sentCopies)
            .count("mostInOneBatch", "In one batch", DuplicateGroup::mostInOneBatch)
            .column("byDesign", "By design", Unit.TEXT, DuplicateAnalyzer::byDesign)
            .leadingTo(group -> group.first().ref());
    if (options.includePayloads()) {
      columns.text(
          "content", "Starts with", group -> Previews.of(group.content(), PREVIEW_CHARACTERS));
    }
    Table table =
        columns
            .of(found.largest())
            .withNote(
                "Payloads of at least "
                    + Bytes.exact(options.minPayload())
                    + ", compared by a 128-bit hash."
                    + (found.groups() > found.largest().size()
                        ? " These are the largest of " + Words.count(found.groups(), "group") + "."
                        : ""));
    Result.Builder result = Result.builder();
    for (DuplicateRollUp by :
        options.includePayloads()
            ? List.of(DuplicateRollUp.NAME, DuplicateRollUp.OWNER, DuplicateRollUp.PATH)
            : List.of(DuplicateRollUp.NAME, DuplicateRollUp.OWNER)) {
      result.addUnlessEmpty(
          by.columns(options.includePayloads())
              .of(by.sumsOf(found))
              .withNote(by.note(found))
              .first(MAX_ROWS));
    }
    return result.addUnlessEmpty(table).section("duplicates", table.toValue()).build();
  }

  /** Nil when it is not known. */
  private static Value byDesign(DuplicateGroup group) {
    return switch (group.cause()) {
      case BY_DESIGN, SPREAD -> new Value.Flag(true);
      case RESENT, REFETCHED, SMALL -> new Value.Flag(false);
      case IN_STATE -> Value.nil();
    };
  }
}
