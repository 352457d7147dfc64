package dev.batchscope.replay;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import java.util.List;
import java.util.stream.Stream;

/** What-if runs beside what was observed. */
public record Comparison(String log, Limit limit, Outcome observed, List<Outcome> runs) {
  private static final int MOST_RUNS_CHARTED = 4;

  /** These runs after those of an earlier comparison, of which repeats are dropped. */
  public Comparison after(Comparison earlier) {
    Stream<Outcome> kept =
        earlier.runs.stream()
            .filter(old -> runs.stream().noneMatch(run -> run.label().equals(old.label())));
    return new Comparison(log, limit, observed, Stream.concat(kept, runs.stream()).toList());
  }

  public Result toResult() {
    Result.Builder result =
        Result.builder().say("What-if on " + log + ", with a limit of " + limit.describe() + ".");
    runs.forEach(run -> result.say(verdict(run)));
    return result
        .add(table())
        .add(sizeChart())
        .section("log", new Value.Text(log))
        .section("observed", observed.toValue())
        .section("runs", Value.items(runs.stream().map(Outcome::toValue).toList()))
        .section("notes", Value.items(notes().stream().map(Value.Text::new).toList()))
        .build();
  }

  private String verdict(Outcome run) {
    long growth = run.bytes() - observed.bytes();
    return run.label()
        + ": "
        + Words.count(run.batches(), "batch")
        + " (observed "
        + Words.number(observed.batches())
        + "), "
        + (growth == 0
            ? "the same bytes"
            : Bytes.rounded(Math.abs(growth)) + (growth > 0 ? " more" : " less") + " written")
        + ", "
        + (run.overLimit() == 0 ? "none" : Words.number(run.overLimit()))
        + " over the limit.";
  }

  private List<String> notes() {
    return all().stream().flatMap(outcome -> outcome.notes().stream()).distinct().toList();
  }

  private List<Outcome> all() {
    return Stream.concat(Stream.of(observed), runs.stream()).toList();
  }

  private Table table() {
    return new TableOf<Outcome>("outcomes", "Observed and simulated")
        .text("run", "Run", Outcome::label)
        .count("batches", "Batches", Outcome::batches)
        .bytes("bytes", "Written", Outcome::bytes)
        .share(
            "bytesOfObserved",
            "Of observed",
            outcome -> (double) outcome.bytes() / observed.bytes())
        .bytes("largestChargedBytes", "Largest charged", Outcome::largestChargedBytes)
        .share(
            "shareOfLimit",
            "Of limit",
            outcome -> (double) outcome.largestChargedBytes() / outcome.limitBytes())
        .count("overLimit", "Over limit", Outcome::overLimit)
        .of(all())
        .withNote(String.join("\n", notes()));
  }

  private Chart sizeChart() {
    List<Outcome> shown =
        Stream.concat(
                Stream.of(observed),
                runs.stream().skip(Math.max(0, runs.size() - MOST_RUNS_CHARTED)))
            .toList();
    return new Chart(
        "batch-sizes",
        "Batch sizes of " + log + ", observed and simulated",
        "The largest batch in each stretch of the log."
            + (runs.size() > MOST_RUNS_CHARTED
                ? " The last " + MOST_RUNS_CHARTED + " runs are shown."
                : ""),
        new Chart.Axis("Position in the observed log", Unit.ID, false),
        new Chart.Axis("Charged size (log scale)", Unit.BYTES, true),
        shown.stream()
            .map(
                outcome ->
                    new Chart.Series(outcome.label(), Chart.Shape.STEMS, outcome.batchSizes()))
            .toList(),
        shown.stream()
            .map(Outcome::limitBytes)
            .distinct()
            .map(bytes -> new Chart.Marker("Limit " + Bytes.rounded(bytes), (double) bytes))
            .toList());
  }
}
