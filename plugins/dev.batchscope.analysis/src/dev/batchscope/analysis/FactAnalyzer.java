package dev.batchscope.analysis;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Lists what each log and store says about itself. */
@Component
public final class FactAnalyzer implements Analyzer {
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
    for (Log log : opened.logs()) {
      Stream.concat(ranges(log.records()), log.facts().stream())
          .forEach(fact -> facts.add(new SourceFact(log.name(), fact)));
    }
    opened
        .stores()
        .forEach(
            store -> store.facts().forEach(fact -> facts.add(new SourceFact(store.name(), fact))));
    return Result.builder()
        .addUnlessEmpty(
            new TableOf<SourceFact>("facts", "About the input")
                .text("source", "Log or store", SourceFact::source)
                .text("name", "Fact", item -> item.fact().name())
                .text("value", "Value", item -> item.fact().value())
                .of(facts))
        .build();
  }

  private static Stream<Fact> ranges(Records records) {
    long last = records.count() - 1;
    return last < 0
        ? Stream.empty()
        : Stream.of(
            new Fact("Positions", records.position(0) + " to " + records.position(last)),
            new Fact(
                "Time (UTC)",
                Words.time(records.time(0)) + " to " + Words.time(records.time(last))));
  }
}
