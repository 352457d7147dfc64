package dev.batchscope.zeebe.sample;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.Sampling;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The {@code sample} command. */
@Component(service = Query.class)
public final class SampleQuery implements Query.ForSystem {
  private static final Parameter<Double> RATE =
      Parameter.factor("rate", "A factor on the rate of the everyday traffic. Default: 1.", 100);
  private static final Parameter<String> SCENARIO =
      Parameter.choice(
          "scenario",
          "What happens. Default: healthy.",
          Scenario.ALL.stream().map(Scenario::name).toList());

  private static final Parameter<BrokerVersion> VERSION =
      Parameter.of(
          "broker-version",
          "VERSION",
          "The release whose files and rules to imitate. Default: the scenario's.",
          BrokerVersion::parseSupported);
  private static final Parameter<Long> PARTITIONS =
      Parameter.number("partitions", "How many partitions. Default: the scenario's.", 1, 256);

  @Override
  public String name() {
    return "sample";
  }

  @Override
  public String system() {
    return Subjects.SYSTEM;
  }

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public List<String> description() {
    return Stream.of(
            Stream.of("Writes synthetic data, to try things on.", "", "Scenarios for Zeebe:"),
            Scenario.ALL.stream()
                .map(
                    scenario ->
                        String.format("  %-22s %s", scenario.name(), scenario.description())),
            Stream.of(""))
        .flatMap(lines -> lines)
        .toList();
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(
        Sampling.FOLDER, SCENARIO, Sampling.SIZE, Sampling.SEED, RATE, VERSION, PARTITIONS);
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {

    Scenario named = Scenario.named(arguments.get(SCENARIO).orElse("healthy"));
    var setup =
        new SampleCluster.Setup(
            arguments.get(VERSION).orElse(named.setup().version()),
            arguments.get(PARTITIONS).map(Long::intValue).orElse(named.setup().partitions()),
            options.limit().orElse(named.setup().limitBytes()),
            named.setup().segmentBytes());
    return Sampling.write(
        arguments,
        (folder, size, seed) -> {
          long bytes =
              named
                  .with(setup)
                  .write(folder, size, seed, arguments.get(RATE).orElse(1.0), progress);
          return new Sampling.Written(
              "Wrote synthetic Zeebe "
                  + setup.version()
                  + " data to "
                  + folder
                  + ": "
                  + named.name()
                  + ", "
                  + Words.count(setup.partitions(), "partition")
                  + ", "
                  + Bytes.rounded(bytes)
                  + " of records."
                  + (bytes < size
                      ? " That is less than the size asked for, because --limit refuses the everyday traffic."
                      : "")
                  + (setup.version().isUnconfirmed()
                      ? " No real file of that release has confirmed its layout."
                      : ""),
              bytes);
        });
  }
}
