package dev.batchscope.zeebe.analysis.rules.config;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.Standing;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.model.Configurations;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds settings that are given and have no effect, or not the one that was meant. */
@Component
public final class SettingIgnoredRule implements Rule<ClusterConfiguration> {

  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return RuleInfo.of("setting-ignored", Configurations.WHOLE)
        .title("A setting has no effect")
        .requires(Configurations.OPENED)
        .mayGiveReason(Standing.MISPLACED.code(), "The key is misspelt or misplaced.")
        .mayGiveReason(Standing.RELEASE.code(), "The release does not read the key.")
        .mayGiveReason(
            Standing.OTHER_PROGRAM.code(), "It is given to a program that does not read it.")
        .mayGiveReason(
            Standing.PROFILE.code(),
            "It holds only under a Spring profile that no input activates.")
        .mayGiveReason(
            Standing.OVERRIDDEN.code(), "The same file gives another value in a stronger form.")
        .mayGiveReason(Standing.INVALID.code(), "The value cannot be read.")
        .mayGiveReason(
            Standing.UNRESOLVED.code(), "The value comes from a variable that no input has.")
        .summary("{{setting}} is {{value}} in '{{file}}', but {{why}}.")
        .raisedWhen(
            "It is a warning when a known setting is given so that it has no effect, and the value in force is another. A value that is not known is an info.")
        .explanation(
            "Spring Boot passes over a key that it does not know without a word, so the node runs with the default or with another value.")
        .remedy(
            "Give the setting under its documented key, to the program that reads it, and in one place only.")
        .method(
            "The release is the newest that any input names. Only the settings that the manual lists are checked.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    configuration.standings().entrySet().stream()
        .filter(
            entry ->
                entry.getValue() != Standing.IN_FORCE
                    && entry.getValue() != Standing.OUTRANKED
                    && matters(entry.getKey(), configuration))
        .collect(
            groupingBy(
                entry -> List.of(entry.getKey().name(), entry.getKey().text(), entry.getValue()),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(
            alike ->
                raise(
                    alike.stream().map(Map.Entry::getKey).toList(),
                    alike.get(0).getValue(),
                    configuration,
                    context));

    boolean hasUnified =
        configuration.standings().keySet().stream()
            .anyMatch(one -> KnownSetting.isUnified(one.name()) && one.setting().isSizeLimit());
    if (hasUnified
        && !configuration.release().has(SizeSettings.MAX_MESSAGE_SIZE.newest().since())
        && !configuration.release().lacks(Changes.UNIFIED_KEYS)) {
      context.notChecked(
          "It is not certain that this release reads the size limits below 'camunda', which are taken to count. Ask for /actuator/configprops of a broker.");
    }
  }

  /** The same value may reach the node under its right key as well. */
  private static boolean matters(Statement one, ClusterConfiguration configuration) {
    boolean isOfGateway = one.setting().isSizeLimit() && one.setting() != KnownSetting.BROKER_LIMIT;
    return !one.setting().isDescriptive()
        && one.form() != Form.EFFECTIVE
        && one.setting() != KnownSetting.EMBEDDED_GATEWAY
        && Stream.concat(
                configuration.onEachNode(one.setting()).stream(),
                configuration.gatewayLimit().filter(unused -> isOfGateway).stream())
            .noneMatch(
                counted ->
                    !counted.isUnresolved()
                        && counted.key().exporter().equals(one.key().exporter())
                        && counted.hasValueOf(one));
  }

  private static void raise(
      List<Statement> alike,
      Standing standing,
      ClusterConfiguration configuration,
      RuleContext context) {
    Statement one = alike.get(0);
    Release release = configuration.release();
    String right = one.setting().nameIn(release);
    Optional<Statement> counted =
        configuration.inForce(
            one.setting(), other -> other.key().exporter().equals(one.key().exporter()));
    RaisedFinding finding =
        SettingEvidence.raise(
                standing == Standing.UNRESOLVED ? Severity.INFO : Severity.WARNING,
                Stream.concat(alike.stream(), counted.stream()).toList(),
                configuration,
                context)
            .reason(standing.code());
    switch (standing) {
      case MISPLACED ->
          finding
              .text("why", "nothing reads that key")
              .remedy(
                  "The key is "
                      + right
                      + "."
                      + (one.form() == Form.STRAY
                          ? " In Helm's values, give it as a variable below env."
                          : ""));
      case RELEASE ->
          finding
              .text("why", "Zeebe " + release.orAssumed() + " does not read that key")
              .remedy(
                  right.equals(one.name())
                      ? "Upgrade to "
                          + release.firstWith(one.key().since())
                          + ", or remove the setting."
                      : "In this release the key is " + right + ".");
      case OTHER_PROGRAM ->
          finding
              .text("why", "it is given to a program that does not read it")
              .explanation(
                  "Only a broker reads the keys below zeebe.broker, and only a standalone gateway those below zeebe.gateway. A broker's embedded gateway has keys of its own.")
              .remedy(
                  one.setting().isSizeLimit() && one.setting() != KnownSetting.BROKER_LIMIT
                      ? "Set " + SizeSettings.gatewayLimit(release) + "."
                      : "Give it to the brokers.");
      case PROFILE ->
          finding
              .text(
                  "why", "only under the profile '" + one.profile() + "', which no input activates")
              .remedy(
                  "Activate the profile with spring.profiles.active, or move the setting out of it.");
      default -> explainValue(finding, one, standing, counted);
    }
  }

  private static void explainValue(
      RaisedFinding finding, Statement one, Standing standing, Optional<Statement> counted) {
    switch (standing) {
      case INVALID ->
          finding
              .text("why", "that is not how Spring Boot writes it")
              .explanation(
                  "A node does not start with a value that it cannot read, so it is either down or runs with another configuration.")
              .remedy("Write it as " + one.setting().form().description() + ".");
      case UNRESOLVED ->
          finding
              .text("why", "no input tells the value of that variable")
              .explanation(
                  "The value is filled in when the node starts. Batchscope goes by the default instead.")
              .remedy("Ask for /actuator/configprops of the node, or for its environment.");
      default ->
          finding
              .text(
                  "why",
                  counted
                      .map(
                          other ->
                              "the "
                                  + other.form().label()
                                  + " with "
                                  + SettingEvidence.quoted(other)
                                  + " beats it")
                      .orElse("another statement beats it"))
              .explanation(
                  "A key below 'camunda' beats its legacy key. Then an argument beats a -D option, that a variable, and that a file. Of two equals, the later counts.")
              .remedy("Remove the one that is not meant.");
    }
  }
}
