package dev.batchscope.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Lists what each log and store says about itself. */
@Component
public final class FactAnalyzer implements TableAnalyzer {
  private static final int FEW_SOURCES = 10;
  private static final int MAX_SOURCES = 200;

  private record SourceFact(String source, Fact fact) {}

  @Override
  public String id() {
    return "facts";
  }

  @Override
  public int rank() {
    return 900;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<SourceFact> facts = new ArrayList<>();
    List<Log> logs =
        opened.logs().stream()
            .filter(log -> log.records().count() > 0 || opened.logs().size() == 1)
            .sorted(
                Comparator.comparingLong(
                    log -> opened.logs().size() <= FEW_SOURCES ? 0 : -log.records().count()))
            .toList();
    List<Store> stores =
        opened.stores().stream()
            .sorted(
                Comparator.comparingLong(
                    store ->
                        opened.stores().size() <= FEW_SOURCES
                            ? 0
                            : -store.total(Store.Family::bytes)))
            .toList();
    for (Log log : logs.stream().limit(MAX_SOURCES).toList()) {
      Stream.concat(ranges(opened, log), log.facts().stream())
          .forEach(fact -> facts.add(new SourceFact(log.name(), fact)));
    }
    stores.stream()
        .limit(MAX_SOURCES)
        .forEach(
            store -> store.facts().forEach(fact -> facts.add(new SourceFact(store.name(), fact))));
    return Result.builder()
        .addUnlessEmpty(
            new TableOf<SourceFact>("facts", "About the input")
                .text("source", "Log or store", SourceFact::source)
                .text("name", "Fact", item -> item.fact().name())
                .text("value", "Value", item -> item.fact().value())
                .of(facts)
                .withNote(
                    Math.max(logs.size(), stores.size()) > MAX_SOURCES
                        ? "This covers the "
                            + MAX_SOURCES
                            + " largest logs and stores. --log shows another."
                        : ""))
        .build();
  }

  private static Stream<Fact> ranges(Case opened, Log log) {
    Records records = log.records();
    long last = records.count() - 1;
    return last < 0
        ? Stream.empty()
        : Stream.of(
            new Fact("Positions", records.position(0) + " to " + records.position(last)),
            new Fact(
                "Time (UTC)",
                LogTimes.of(opened, log)
                    .span()
                    .map(times -> Words.time(times.from()) + " to " + Words.time(times.to()))
                    .orElse("unknown")));
  }
}
