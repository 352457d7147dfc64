package dev.batchscope.zeebe.model;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.Program;
import java.util.List;

/** A case's configuration as the target of rules. */
public final class Configurations {
  public static final String ASK = "Ask for the configuration of the brokers and gateways.";

  public static final Targets<ClusterConfiguration> WHOLE =
      new Targets<>(
          ZeebeLog.SYSTEM,
          Partition::isZeebe,
          (opened, progress) ->
              List.of(new Targets.Target<>(ClusterConfiguration.of(opened), Subjects.ZEEBE, "")),
          "");

  public static final Requirement<ClusterConfiguration> OPENED =
      Requirement.of(
          "configuration",
          one ->
              one.covers(Program.BROKER)
                  || one.covers(Program.GATEWAY)
                  || one.standings().keySet().stream()
                      .anyMatch(given -> given.form() != Form.EFFECTIVE),
          "No configuration was opened. " + ASK);

  private Configurations() {}

  public static Subject subjectOf(Statement statement) {
    return Subjects.ZEEBE
        .with(Subjects.SETTING, statement.name())
        .with(Subject.NODE, statement.node());
  }

  public static Ref refOf(Statement statement) {
    return new Ref.ToSetting(statement.name(), statement.file(), statement.line());
  }
}
