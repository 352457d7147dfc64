package dev.batchscope.zeebe.analysis.rules.config;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.Standing;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.model.Configurations;
import dev.batchscope.zeebe.model.Subjects;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Finds settings to which files or nodes give different values. */
@Component
public final class SettingsDifferRule implements Rule<ClusterConfiguration> {
  private static final String NODES = "nodes";
  private static final String FILES = "files";
  private static final int MAX_NAMED = 4;

  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return RuleInfo.of("settings-differ", Configurations.WHOLE)
        .title("Files or nodes disagree on a setting")
        .requires(Configurations.OPENED)
        .mayGiveReason(NODES, "Nodes of one cluster run with different values.")
        .mayGiveReason(FILES, "Files give different values for the same nodes.")
        .summary("{{setting}} has {{count|value}}: {{values}}. Batchscope goes by {{taken}}.")
        .raisedWhen(
            "It is a warning when two files or two nodes give a known setting different values. It is an info when that is no size limit, and a variable simply overrides a file.")
        .explanation(
            "What a node reports itself beats all files, a key below 'camunda' beats its legacy key, and a variable beats a file. Of equals the lowest value is taken, since nothing tells which file is the newer.")
        .remedy(
            "Find out which value is meant, and give it in one place for all nodes. /actuator/configprops shows what a node really runs with.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    configuration.standings().entrySet().stream()
        .filter(
            entry ->
                entry.getValue() == Standing.IN_FORCE || entry.getValue() == Standing.OUTRANKED)
        .map(Map.Entry::getKey)
        .filter(one -> !one.setting().isDescriptive() && !one.isUnresolved())
        .collect(groupingBy(Statement::rivalry, LinkedHashMap::new, toList()))
        .values()
        .forEach(rivals -> check(rivals, configuration, context));
  }

  private static void check(
      List<Statement> rivals, ClusterConfiguration configuration, RuleContext context) {
    List<Statement> values = new ArrayList<>();
    rivals.stream()
        .filter(one -> values.stream().noneMatch(one::hasValueOf))
        .forEachOrdered(values::add);
    if (values.size() < 2) {
      return;
    }
    Statement taken =
        configuration.inForce(rivals.get(0).setting(), rivals::contains).orElse(rivals.get(0));
    boolean ofNodes =
        rivals.stream()
            .anyMatch(
                one ->
                    configuration.standings().get(one) == Standing.IN_FORCE
                        && !one.hasValueOf(taken));
    boolean isOverride =
        !ofNodes
            && !taken.setting().isSizeLimit()
            && taken.form() != Form.EFFECTIVE
            && rivals.stream()
                .allMatch(one -> one.hasValueOf(taken) || one.form().compareTo(taken.form()) > 0);
    RaisedFinding finding =
        SettingEvidence.addTo(
                context.raise(
                    isOverride ? Severity.INFO : Severity.WARNING,
                    Configurations.subjectOf(taken).without(Subject.NODE)),
                rivals,
                configuration)
            .reason(ofNodes ? NODES : FILES)
            .figure(Figure.COUNT, values.size())
            .text(
                "values",
                Words.listed(
                    values.stream()
                        .map(
                            one ->
                                SettingEvidence.quoted(one)
                                    + " in '"
                                    + one.file()
                                    + "'"
                                    + (ofNodes && !one.node().isEmpty()
                                        ? " for " + Subjects.nameOfNode(one.node())
                                        : ""))
                        .toList(),
                    MAX_NAMED))
            .text("taken", SettingEvidence.quoted(taken));
    if (ofNodes) {
      finding.explanation(
          "A partition's leader may be any of its replicas, so the cluster behaves differently after each election. The lowest value is taken. A rolling update that is under way looks the same.");
    }
  }
}
