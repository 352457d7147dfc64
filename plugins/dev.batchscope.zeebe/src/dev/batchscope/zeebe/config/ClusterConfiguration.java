package dev.batchscope.zeebe.config;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.release.BrokerSetting;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.SizeRule;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** All that the inputs say of how the brokers and gateways are set up. */
public final class ClusterConfiguration implements Configured {
  public static final ClusterConfiguration NONE =
      new ClusterConfiguration(
          Subject.NONE, List.of(), List.of(), Set.of(), List.of(), Release.UNKNOWN);

  private final Subject subject;
  private final List<String> files;
  private final Map<Statement, Standing> standings;
  private final List<Statement> winners;
  private final Set<Program> programs;
  private final List<PodState> pods;
  private final Release release;

  /** {@code programs} are those whose configuration was seen, even if it gives no known setting. */
  public ClusterConfiguration(
      Subject subject,
      List<String> files,
      List<Statement> statements,
      Set<Program> programs,
      List<PodState> pods,
      Release release) {
    this.subject = subject;
    this.files = files;
    this.programs = programs;
    this.pods = pods;
    this.release = release;
    var precedence = new Precedence(statements, release);
    standings = Collections.unmodifiableMap(precedence.standings());
    winners = precedence.winners();
  }

  public static ClusterConfiguration of(Case opened) {
    return opened.sources(ClusterConfiguration.class).stream().findFirst().orElse(NONE);
  }

  @Override
  public String name() {
    return "configuration";
  }

  @Override
  public Subject subject() {
    return subject;
  }

  @Override
  public List<String> files() {
    return files;
  }

  @Override
  public List<String> releases() {
    return standings.keySet().stream()
        .flatMap(one -> releaseOf(one).stream())
        .map(BrokerVersion::toString)
        .distinct()
        .toList();
  }

  /** The release in the tag of an image, unless that names only a line. */
  public static Optional<BrokerVersion> releaseOf(Statement image) {
    return Optional.of(image)
        .filter(one -> one.setting() == KnownSetting.IMAGE)
        .map(
            one ->
                StringUtils.substringAfterLast(
                    ":" + StringUtils.substringBefore(one.text(), "@"), ":"))
        .filter(tag -> tag.matches("(?:1|8)\\.\\d+\\.\\d+.*"))
        .flatMap(BrokerVersion::tryParse);
  }

  /** The newest that any input names. */
  public Release release() {
    return release;
  }

  public boolean covers(Program program) {
    return programs.contains(program);
  }

  public List<PodState> pods() {
    return pods;
  }

  public Map<Statement, Standing> standings() {
    return standings;
  }

  /** What each node goes by. A value may be unresolved. */
  public List<Statement> onEachNode(KnownSetting setting) {
    return winners.stream().filter(one -> one.setting() == setting).toList();
  }

  /** Where nodes differ, it is the lowest value, since any node may lead. */
  public Optional<Statement> inForce(KnownSetting setting) {
    return inForce(setting, one -> true);
  }

  public Optional<Statement> inForce(KnownSetting setting, Predicate<Statement> wanted) {
    return onEachNode(setting).stream()
        .filter(wanted)
        .filter(one -> !one.isUnresolved())
        .min(Comparator.comparingLong(one -> one.number().orElse(0)));
  }

  /** The statement in force under any of a setting's names. */
  public Optional<Statement> inForce(BrokerSetting setting) {
    return setting.names().stream()
        .flatMap(name -> SettingKey.of(name.key()).stream())
        .flatMap(key -> inForce(key.setting()).stream())
        .reduce((older, newer) -> newer);
  }

  public OptionalLong number(KnownSetting setting) {
    return inForce(setting).map(Statement::number).orElse(OptionalLong.empty());
  }

  /** The setting that makes the broker pass over another. */
  public Optional<KnownSetting> superseding(KnownSetting setting) {
    return switch (setting) {
      case FREE_FOR_PROCESSING -> inForce(KnownSetting.COMMAND_WATERMARK).map(Statement::setting);
      case FREE_FOR_REPLICATION ->
          inForce(KnownSetting.REPLICATION_WATERMARK).map(Statement::setting);
      case ASYNC_TIMER_CHECKER, ASYNC_MESSAGE_CHECKER ->
          Optional.of(KnownSetting.ASYNC_SCHEDULED_TASKS)
              .filter(all -> release.has(Changes.ASYNC_CHECKERS) && number(all).orElse(1) == 1);
      default -> Optional.empty();
    };
  }

  /** Whether requests pass a gateway whose configuration was not opened. */
  public boolean lacksGateway() {
    return !covers(Program.GATEWAY) && number(KnownSetting.EMBEDDED_GATEWAY).orElse(1) == 0;
  }

  /** A standalone gateway counts where one is configured, and otherwise the embedded one. */
  public Optional<Statement> gatewayLimit() {
    Predicate<Statement> applies =
        one -> !covers(Program.GATEWAY) || one.program() != Program.BROKER;
    // Of the three keys the earlier counts, unless a node reports its own value under a later one.
    return Stream.of(
            inForce(KnownSetting.GATEWAY_LIMIT, applies),
            inForce(KnownSetting.STANDALONE_GATEWAY_LIMIT),
            inForce(KnownSetting.EMBEDDED_GATEWAY_LIMIT, applies))
        .flatMap(Optional::stream)
        .min(Comparator.comparing(one -> one.form() != Form.EFFECTIVE));
  }

  @Override
  public Optional<Limit> limit() {
    return inForce(KnownSetting.BROKER_LIMIT)
        .map(
            one ->
                new Limit(
                    one.name(),
                    one.number().orElseThrow(),
                    Limit.Origin.CONFIGURATION,
                    SizeRule.PHRASES));
  }

  public Limit limitOrDefault() {
    return limitOr(release);
  }

  /** The configured limit, or else the default of a release. */
  public Limit limitOr(Release writer) {
    return limit().orElseGet(() -> SizeSettings.defaultLimit(writer));
  }

  @Override
  public List<Configured.Setting> settings() {
    return standings.entrySet().stream()
        .map(
            entry -> {
              Statement one = entry.getKey();
              return new Configured.Setting(
                  one.name(),
                  one.setting().form().read(one.text()),
                  one.text(),
                  one.node(),
                  one.file(),
                  one.line(),
                  one.form().label(),
                  entry.getValue() == Standing.IN_FORCE,
                  entry.getValue().label());
            })
        .toList();
  }
}
