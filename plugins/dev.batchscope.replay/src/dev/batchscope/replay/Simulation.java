package dev.batchscope.replay;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import java.util.ArrayList;
import java.util.List;

/** The what-ifs of one log. */
public record Simulation(Simulator simulator, Case opened, Log log, Options options) {

  public List<Setting> settings() {
    return simulator.settings(log);
  }

  public Table settingsTable() {
    return new TableOf<Setting>("settings", "Settings for " + log.name())
        .text("name", "Name", Setting::name)
        .text("value", "Value", setting -> setting.parameter().label())
        .text("kind", "Kind", setting -> setting.standing().label())
        .text(
            "description",
            "Means",
            setting -> setting.parameter().description() + " " + setting.basis())
        .of(settings());
  }

  /**
   * Replays the log once for each combination of values.
   *
   * @param assignments each {@code name=value} or {@code name=value,value}
   * @param listBatchRecords whether outcomes list every batch, which takes memory for each
   */
  public Comparison run(List<String> assignments, boolean listBatchRecords, Progress progress) {
    List<Arguments> sweep = Sweep.of(assignments, settings());
    if (log.records().count() == 0) {
      throw new InputException(log.name() + " holds no record to replay.");
    }
    progress.begin("Replaying " + log.name());
    var observing = new Run(opened, log, Arguments.NONE, options, progress);
    var observed = new Tally(observing, listBatchRecords);
    simulator.observe(observing, observed);
    List<Outcome> runs =
        sweep.stream()
            .map(
                settings ->
                    replay(new Run(opened, log, settings, options, progress), listBatchRecords))
            .toList();
    return new Comparison(
        log.name(),
        options.limitOf(log),
        observed.toOutcome(log.name(), Value.fields().build(), "Observed"),
        runs);
  }

  private Outcome replay(Run run, boolean listBatchRecords) {
    var tally = new Tally(run, listBatchRecords);
    FieldsBuilder values = Value.fields();
    List<String> labels = new ArrayList<>();
    run.settings()
        .texts()
        .forEach(
            (name, texts) -> {
              Setting setting = Sweep.named(name, settings());
              values.put(name, valueOf(setting.parameter(), texts.get(0)));
              labels.add(name + "=" + texts.get(0));
              tally.note(name + " (" + setting.standing().label() + "): " + setting.basis());
            });
    simulator.replay(run, tally);
    return tally.toOutcome(
        log.name(),
        values.build(),
        labels.isEmpty() ? "Replayed unchanged" : String.join(" ", labels));
  }

  private static Value valueOf(Parameter<?> parameter, String text) {
    if (parameter.parse(text) instanceof Long number) {
      return new Value.Whole(number);
    }
    return parameter.parse(text) instanceof Boolean flag
        ? new Value.Flag(flag)
        : new Value.Text(text);
  }
}
