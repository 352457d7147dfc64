package dev.batchscope.zeebe.read.config;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.PodState;
import dev.batchscope.zeebe.config.SettingKey;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.read.lines.NodeIds;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import dev.batchscope.zeebe.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Puts the extracts of all files together: their placeholders, their nodes, and what the chart
 * adds.
 */
final class Joining {
  /** These versions of the chart copy the size of uploads into the broker's limit. */
  private static final List<List<String>> COPYING_CHARTS =
      List.of(
          List.of("12.11.0", "12.13.1"),
          List.of("13.10.1", "13.12.2"),
          List.of("14.4.0", "14.7.0"));

  private static final String DEFAULT_UPLOAD = "10MB";

  private final Map<String, List<Extract>> byFile;
  private final List<Source> sources;
  private final NodeIds nodes;

  Joining(Map<String, List<Extract>> byFile, List<Source> sources) {
    this.byFile = byFile;
    this.sources = sources;
    nodes = new NodeIds(sources);
  }

  private Stream<Extract> extracts() {
    return byFile.values().stream().flatMap(List::stream);
  }

  ClusterConfiguration join() {
    Map<String, Set<String>> variables =
        extracts()
            .flatMap(extract -> extract.variables().entrySet().stream())
            .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toSet())));
    // Files that differ in a variable leave its value open.
    Function<String, Optional<String>> lookUp =
        name ->
            Optional.ofNullable(variables.get(name))
                .map(values -> values.size() == 1 ? values.iterator().next() : "${differs}");
    List<Statement> statements = new ArrayList<>();
    List<PodState> pods = new ArrayList<>();
    byFile.forEach(
        (file, extracts) ->
            extracts.forEach(
                extract -> {
                  extract.statements().stream()
                      .map(
                          one ->
                              one.with(
                                  Section.safe(
                                      one.setting().form(),
                                      Placeholders.resolve(one.text(), lookUp)),
                                  nodes.of(one.node()),
                                  file))
                      .filter(one -> !one.isUnresolved() || !one.setting().isDescriptive())
                      .forEach(statements::add);
                  extract
                      .pods()
                      .forEach(
                          pod ->
                              pods.add(
                                  new PodState(
                                      pod.pod(),
                                      pod.restarts(),
                                      pod.waiting(),
                                      pod.lastEnd(),
                                      file)));
                }));
    addLimitOfChart(statements);
    Release release =
        Release.newestOf(
            Stream.concat(
                    statements.stream()
                        .flatMap(one -> ClusterConfiguration.releaseOf(one).stream()),
                    sources.stream()
                        .filter(Joining::isOfZeebe)
                        .flatMap(source -> source.releases().stream())
                        .flatMap(named -> BrokerVersion.tryParse(named).stream()))
                .toList());
    return new ClusterConfiguration(
        Subject.ofSystem(ZeebeLog.SYSTEM),
        List.copyOf(byFile.keySet()),
        statements,
        extracts().flatMap(extract -> extract.programs().stream()).collect(toUnmodifiableSet()),
        List.copyOf(pods),
        release);
  }

  /** Where the limit is stated anyway, as in the rendered ConfigMap, nothing has to be inferred. */
  private void addLimitOfChart(List<Statement> statements) {
    byFile.forEach(
        (file, extracts) -> {
          if (extracts.stream().anyMatch(extract -> copiesUploadSize(extract.chart()))
              && statements.stream()
                  .noneMatch(
                      one ->
                          one.setting() == KnownSetting.BROKER_LIMIT
                              && !one.key().isMiss()
                              && one.form() != Form.STRAY
                              && one.program() != Program.OTHER)) {
            String size =
                statements.stream()
                    .filter(one -> one.setting() == KnownSetting.UPLOAD_SIZE)
                    .map(Statement::text)
                    .findFirst()
                    .orElse(DEFAULT_UPLOAD);
            Stream.of(KnownSetting.BROKER_LIMIT, KnownSetting.STANDALONE_GATEWAY_LIMIT)
                .map(KnownSetting::oldestKey)
                .forEach(
                    key ->
                        statements.add(
                            new Statement(
                                SettingKey.of(key).orElseThrow(),
                                size,
                                Form.CHART,
                                Program.UNKNOWN,
                                "",
                                "",
                                file,
                                0)));
          }
        });
  }

  private static boolean copiesUploadSize(String chart) {
    return BrokerVersion.tryParse(chart)
        .filter(
            version ->
                COPYING_CHARTS.stream()
                    .anyMatch(
                        range ->
                            version.compareTo(BrokerVersion.parse(range.get(0))) >= 0
                                && version.compareTo(BrokerVersion.parse(range.get(1))) <= 0))
        .isPresent();
  }

  static boolean isOfZeebe(Source source) {
    return source.subject().id(Subject.SYSTEM).equals(Optional.of(ZeebeLog.SYSTEM));
  }
}
