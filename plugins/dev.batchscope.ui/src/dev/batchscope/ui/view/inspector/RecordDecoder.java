package dev.batchscope.ui.view.inspector;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Query;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Question;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ValuePanel;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Reads a record or a row of a state for the inspector, with the ways on from it. It runs off the
 * UI thread.
 */
record RecordDecoder(ViewSite site, Analyzed analyzed) {
  InspectorPart.Decoded of(Ref.ToRecord wanted) {
    Log log = analyzed.opened().log(wanted.log());
    Records records = log.records();
    long row = Math.max(0, records.rowAtOrBefore(wanted.position()));
    long position = records.position(row);
    long batch = log.batches().ofRow(row);
    var heading =
        new Prose()
            .add(records.kind(row).label(), Prose.Look.BOLD)
            .line()
            .add(Bytes.exact(records.bytes(row)) + (log.sizesExact() ? "" : " (estimate)") + " at ")
            .link(
                log.terms().position().toLowerCase(Locale.ROOT) + " " + position,
                () -> site.reveal(Ref.to(log, position)))
            .add(" of " + log.name())
            .line()
            .link("Batch " + (batch + 1), () -> site.reveal(new Ref.ToBatch(log.name(), batch)));
    if (records.causeRow(row) >= 0) {
      long cause = records.cause(row);
      heading.add("   ").link("Cause", () -> site.reveal(Ref.to(log, cause)));
    }
    if (records.kind(row).role().equals("COMMAND")) {
      String caused =
          "cause:" + position + " " + new FilterTerm(Dimension.LOG.id(), log.name()).text();
      heading
          .add("   ")
          .link("Results", () -> site.reveal(new Ref.ToListing(Ref.ToListing.RECORDS, caused, "")));
    }
    LongStream.of(records.key(row), records.instance(row))
        .filter(key -> key > 0 && log.hasState())
        .distinct()
        .forEach(
            key ->
                heading
                    .add("   ")
                    .link(
                        key == records.instance(row) ? "Instance" : "Explain",
                        () -> site.reveal(new Ref.ToEntity(key))));
    return new InspectorPart.Decoded(
        heading,
        ValuePanel.Content.of(log.decode(row), unitsOf(log), log.maskedBytesOf(row)),
        queriesOn(log, position));
  }

  private Map<String, Runnable> queriesOn(Log log, long position) {
    Map<String, Runnable> actions = new LinkedHashMap<>();
    for (Query query : site.services().queries()) {
      if (query instanceof Query.OnLog onLog) {
        onLog
            .recordAction(log)
            .ifPresent(
                action ->
                    actions.put(
                        action.label(),
                        () ->
                            site.navigation()
                                .ask(
                                    new Question(
                                        query.name(),
                                        Arguments.NONE
                                            .with(action.position().name(), Long.toString(position))
                                            .with(Question.LOG, log.name()),
                                        Optional.empty()))));
      }
    }
    return actions;
  }

  InspectorPart.Decoded of(Ref family, StoreRow row) {
    var own = (Ref.ToFamily) family;
    return new InspectorPart.Decoded(
        new Prose()
            .add("A row of " + own.family(), Prose.Look.BOLD)
            .line()
            .add(Bytes.exact((long) row.keyBytes() + row.valueBytes()) + " in " + own.store()),
        ValuePanel.Content.of(
            Value.fields()
                .put("value", row.value(), row.valueBytes())
                .put("key", row.key(), row.keyBytes())
                .build(),
            unitsOf(analyzed.opened().store(own.store())),
            row.maskedBytes()),
        Map.of());
  }

  private Map<String, Unit> unitsOf(Source source) {
    return Presentation.of(
            site.services().extensions(), source.subject().id(Subject.SYSTEM).orElse(""))
        .fieldUnits();
  }
}
