package dev.batchscope.zeebe.analysis.rules.config;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.model.Configurations;
import java.util.List;

/** The subjects, the evidence and the table that findings about settings share. */
final class SettingEvidence {
  private static final int MAX_FILES = 10;

  private SettingEvidence() {}

  static RaisedFinding addTo(
      RaisedFinding finding, List<Statement> statements, ClusterConfiguration configuration) {
    statements.stream()
        .limit(TableCut.MAX_ROWS)
        .forEach(one -> finding.alsoAbout(Configurations.subjectOf(one)));
    statements.stream()
        .limit(MAX_FILES)
        .forEach(
            one -> finding.evidence(one.name() + " is " + quoted(one), Configurations.refOf(one)));
    return finding.table(
        TableCut.first(
            new TableOf<Statement>("statements", "Where it is set")
                .text("name", "Setting", Statement::name)
                .text("value", "Value", Statement::text)
                .text("node", "Node", Statement::node)
                .text("origin", "File", Statement::place)
                .text("form", "As", one -> one.form().label())
                .text(
                    "standing",
                    "Effect",
                    one -> requireNonNull(configuration.standings().get(one)).label())
                .leadingTo(Configurations::refOf),
            statements,
            statements.size(),
            "that were read first"));
  }

  /**
   * Raises a finding about the first of some statements, whose value and file its texts may name.
   */
  static RaisedFinding raise(
      Severity severity,
      List<Statement> statements,
      ClusterConfiguration configuration,
      RuleContext context) {
    Statement first = statements.get(0);
    return addTo(
            context.raise(severity, Configurations.subjectOf(first)), statements, configuration)
        .text("value", quoted(first))
        .text("file", first.fileName());
  }

  /** A value in a sentence. */
  static String quoted(Statement one) {
    return "'" + one.text() + "'";
  }
}
