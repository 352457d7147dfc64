package dev.batchscope.zeebe.model.command;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Subject;
import dev.batchscope.replay.Setting;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageBatchValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.release.BrokerSetting;
import dev.batchscope.zeebe.release.BrokerSettings;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Release;
import java.util.Optional;
import java.util.function.Predicate;

/** The engine's scheduled scans, which write commands in bursts. */
public enum Checker {
  TIMER("timer", TimerValue.TRIGGER),
  MESSAGE_EXPIRY("message expiry", MessageValue.EXPIRE.or(MessageBatchValue.EXPIRE)),
  JOB_TIMEOUT("job timeout", JobValue.TIME_OUT),
  JOB_BACKOFF("job backoff", JobValue.RECUR_AFTER_BACKOFF);

  /** How a behaviour can be had for one checker on one release. */
  public record Availability(Setting.Standing standing, String words) {}

  private final String label;

  @SuppressWarnings("ImmutableEnumChecker") // Intents are immutable, and so are their unions.
  private final Predicate<Kind> commands;

  Checker(String label, Predicate<Kind> commands) {
    this.label = label;
    this.commands = commands;
  }

  public String label() {
    return label;
  }

  /** A subject narrowed to this checker. Its id is such as {@code message-expiry}. */
  public Subject in(Subject partition) {
    return partition.with(Subjects.CHECKER, label.replace(' ', '-'));
  }

  /** The checker that writes commands of this kind, if any does. */
  public static Optional<Checker> writing(Kind kind) {
    if (!Role.COMMAND.test(kind)) {
      return Optional.empty();
    }
    for (Checker checker : values()) {
      if (checker.commands.test(kind)) {
        return Optional.of(checker);
      }
    }
    return Optional.empty();
  }

  /** A job may rightly time out or back off many times. A timer or a message comes due once. */
  boolean hasRecurringEntries() {
    return this == JOB_TIMEOUT || this == JOB_BACKOFF;
  }

  public Availability batchLimit(Release release) {
    return switch (this) {
      case MESSAGE_EXPIRY -> setting(BrokerSettings.MESSAGE_CHECKER_BATCH_LIMIT, release);
      case JOB_TIMEOUT -> setting(BrokerSettings.JOB_CHECKER_BATCH_LIMIT, release);
      case TIMER, JOB_BACKOFF -> proposal();
    };
  }

  public Availability asynchrony(Release release) {
    if (!release.lacks(Changes.ASYNC_CHECKERS) || this == JOB_TIMEOUT || this == JOB_BACKOFF) {
      return setting(BrokerSettings.ASYNC_SCHEDULED_TASKS, release);
    }
    return setting(
        this == TIMER ? BrokerSettings.ASYNC_TIMER_CHECKER : BrokerSettings.ASYNC_MESSAGE_CHECKER,
        release);
  }

  /**
   * Whether it scans beside the processor, by the configuration or else by the release's default.
   */
  public boolean isAsynchronous(ClusterConfiguration configuration, BrokerVersion version) {
    return (Changes.ASYNC_CHECKERS.include(version)
            && configuration.number(KnownSetting.ASYNC_SCHEDULED_TASKS).orElse(1) == 1)
        || (this == TIMER && configuration.number(KnownSetting.ASYNC_TIMER_CHECKER).orElse(0) == 1)
        || (this == MESSAGE_EXPIRY
            && configuration.number(KnownSetting.ASYNC_MESSAGE_CHECKER).orElse(0) == 1);
  }

  public Availability singleCommand() {
    return this == MESSAGE_EXPIRY
        ? new Availability(
            Setting.Standing.UPGRADE,
            "For the "
                + label
                + " checker, releases from "
                + Changes.MESSAGES_EXPIRE_IN_ONE_COMMAND.words()
                + " do this.")
        : proposal();
  }

  public static Availability yielding(Release release) {
    return TIMER.setting(BrokerSettings.YIELDING_TIMER_CHECKER, release);
  }

  public static Availability interval(Release release) {
    return MESSAGE_EXPIRY.setting(BrokerSettings.MESSAGE_CHECKER_INTERVAL, release);
  }

  private Availability setting(BrokerSetting setting, Release release) {
    return new Availability(
        release.lacks(setting.since()) ? Setting.Standing.UPGRADE : Setting.Standing.SETTING,
        "For " + label + " it is " + release.nameOf(setting) + ".");
  }

  private Availability proposal() {
    return new Availability(
        Setting.Standing.PROPOSAL, "For the " + label + " checker no release has it.");
  }
}
