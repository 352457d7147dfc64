package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.Prescription;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerSetting;
import dev.batchscope.zeebe.release.BrokerSettings;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.SizeChanges;
import dev.batchscope.zeebe.release.SizeSettings;
import dev.batchscope.zeebe.release.SpringSettings;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Words a run's change for a customer, with the settings of their release that must change along
 * with it.
 */
record Prescriptions(
    Arguments settings,
    Release release,
    ClusterConfiguration configuration,
    Optional<Checker> checker) {
  private static final String BROKERS = "every broker";

  static Optional<Prescription> of(Run run) {
    return new Prescriptions(
            run.settings(),
            Release.newestOf(((ZeebeLog) run.log()).versions()),
            ((ZeebeLog) run.log()).settings(),
            Stream.of(Checker.values())
                .filter(one -> one.label().equals(run.interest().focus()))
                .findFirst())
        .find();
  }

  private Optional<Prescription> find() {
    return settings
        .get(CommonSettings.LIMIT)
        .map(this::limit)
        .or(
            () ->
                settings
                    .get(EngineSettings.CHECKER_BATCH)
                    .flatMap(most -> checker.map(own -> checkerBatch(own, most))))
        .or(
            () ->
                settings
                    .get(EngineSettings.TTL_INTERVAL)
                    .map(
                        millis ->
                            brokerSetting(
                                BrokerSettings.MESSAGE_CHECKER_INTERVAL,
                                Ladders.seconds(millis),
                                "Let the brokers look for expired messages every "
                                    + Words.duration(millis))))
        .or(
            () ->
                settings
                    .get(EngineSettings.BROKER_VERSION)
                    .map(
                        version ->
                            new Prescription(
                                Setting.Standing.UPGRADE,
                                "Upgrade the brokers to " + version + ".",
                                Optional.empty())))
        .or(
            () ->
                settings
                    .get(StreamMerging.MERGE)
                    .map(
                        unused ->
                            new Prescription(
                                Setting.Standing.UPGRADE,
                                "Upgrade the workers' Java client to "
                                    + Changes.CLIENT_SENDS_TENANTS_ONCE.words()
                                    + ".",
                                Optional.empty())))
        .or(() -> settings.get(ApplicationChanges.JOB_TIMEOUT).map(this::timeouts))
        .or(
            () ->
                inApplication()
                    .map(
                        advice ->
                            new Prescription(
                                Setting.Standing.APPLICATION, advice, Optional.empty())));
  }

  private Optional<String> inApplication() {
    return settings
        .get(ApplicationChanges.SPREAD_TIMERS)
        .map(
            millis ->
                "Spread the timers that come due together evenly over at least "
                    + Words.duration(millis)
                    + ", for example by adding a random offset to each due date.")
        .or(
            () ->
                settings
                    .get(ApplicationChanges.EXTERNALIZE)
                    .map(
                        names ->
                            "Keep the "
                                + (names.size() == 1 ? "variable " : "variables ")
                                + names.stream()
                                    .map(name -> "'" + name + "'")
                                    .collect(joining(", "))
                                + " in a store of your own, and give the engine only a reference of about "
                                + References.EXTERNAL_BYTES
                                + " bytes."))
        .or(
            () ->
                settings
                    .get(ApplicationChanges.MESSAGE_TTL)
                    .map(
                        values ->
                            each(
                                values,
                                (name, millis) ->
                                    "Publish the message '"
                                        + name
                                        + "' with "
                                        + (millis == 0
                                            ? "no time to live."
                                            : "a time to live of "
                                                + Words.duration(millis)
                                                + "."))))
        .or(
            () ->
                settings
                    .get(ApplicationChanges.WORKERS)
                    .map(
                        values ->
                            each(
                                values,
                                (type, factor) ->
                                    "Work on "
                                        + BigDecimal.valueOf(factor)
                                            .stripTrailingZeros()
                                            .toPlainString()
                                        + " times as many jobs of '"
                                        + type
                                        + "' at once, with more instances of the worker, or with more threads and a higher maxJobsActive.")))
        .or(
            () ->
                settings
                    .get(ApplicationChanges.NEST)
                    .map(
                        values ->
                            each(
                                values,
                                (element, most) ->
                                    "Put '"
                                        + element
                                        + "' into a sequential multi-instance sub-process, which hands it at most "
                                        + Words.number(most)
                                        + " entries of the collection at a time.")));
  }

  private static <T> String each(NamedValues<T> values, BiFunction<String, T, String> sentence) {
    return values.byName().entrySet().stream()
        .map(one -> sentence.apply(one.getKey(), one.getValue()))
        .collect(joining(" "));
  }

  private Prescription limit(long bytes) {
    // Spring reads MB as a binary unit, and does not know MiB.
    String size = Bytes.setting(bytes).replace("iB", "B");
    var all = new SpringSettings();
    Stream.of(
            SizeSettings.MAX_MESSAGE_SIZE,
            SizeSettings.EMBEDDED_GATEWAY,
            SizeSettings.STANDALONE_GATEWAY,
            SizeSettings.REST_FILE_SIZE,
            SizeSettings.REST_REQUEST_SIZE)
        .filter(
            setting ->
                !release.lacks(setting.since())
                    && (bytes > SizeSettings.DEFAULT_BYTES
                        || setting.equals(SizeSettings.MAX_MESSAGE_SIZE)))
        .filter(
            setting ->
                setting.equals(SizeSettings.MAX_MESSAGE_SIZE)
                    || configuration
                        .inForce(setting)
                        .filter(now -> now.number().orElseThrow() >= bytes)
                        .isEmpty())
        .forEach(setting -> all.put(keyOf(setting), size));
    if (bytes
        > configuration
            .number(KnownSetting.SEGMENT_SIZE)
            .orElse(SizeSettings.DEFAULT_SEGMENT_BYTES)) {
      all.put(keyOf(SizeSettings.SEGMENT_SIZE), size);
    }
    boolean hasGateway = !release.lacks(SizeChanges.GATEWAY_LIMIT);
    return new Prescription(
        Setting.Standing.SETTING,
        "Raise the size limit to "
            + size
            + (hasGateway
                ? " on every broker and gateway, and restart them."
                : " on every broker, and restart them. This release's gateway still accepts only "
                    + Bytes.rounded(SizeSettings.DEFAULT_BYTES)
                    + ".")
            + whereNow(SizeSettings.MAX_MESSAGE_SIZE)
            + " Workers that fetch large variables need as high a "
            + SizeSettings.CLIENT_MESSAGE_SIZE
            + " in their client.",
        Optional.of(all.of(hasGateway ? "every broker and gateway" : BROKERS)));
  }

  private Prescription checkerBatch(Checker own, long most) {
    String action =
        "Let the brokers limit the batches of the "
            + own.label()
            + " checker to "
            + Words.count(most, "entry");
    return switch (own) {
      case MESSAGE_EXPIRY ->
          brokerSetting(BrokerSettings.MESSAGE_CHECKER_BATCH_LIMIT, Long.toString(most), action);
      case JOB_TIMEOUT ->
          brokerSetting(BrokerSettings.JOB_CHECKER_BATCH_LIMIT, Long.toString(most), action);
      case TIMER, JOB_BACKOFF ->
          new Prescription(
              Setting.Standing.PROPOSAL,
              action + ". No release can do that yet.",
              Optional.empty());
    };
  }

  private Prescription brokerSetting(BrokerSetting setting, String value, String action) {
    boolean lacks = release.lacks(setting.since());
    return new Prescription(
        lacks ? Setting.Standing.UPGRADE : Setting.Standing.SETTING,
        action
            + (lacks
                ? ". That setting needs an upgrade to " + release.firstWith(setting.since()) + "."
                : ", and restart them." + whereNow(setting)),
        Optional.of(new SpringSettings().put(keyOf(setting), value).of(BROKERS)));
  }

  /** A unified key that is in use would beat the legacy one. */
  private String keyOf(BrokerSetting setting) {
    return configuration
        .inForce(setting)
        .map(Statement::name)
        .filter(KnownSetting::isUnified)
        .orElseGet(() -> SizeSettings.keyIn(release, setting));
  }

  /** A value that is pasted into a file would lose to a variable. */
  private String whereNow(BrokerSetting setting) {
    return configuration
        .inForce(setting)
        .filter(now -> now.form() != Form.EFFECTIVE)
        .map(now -> " It is " + now.text() + " now, in " + now.fileName() + ", so change it there.")
        .orElse("");
  }

  private Prescription timeouts(NamedValues<Double> values) {
    var all = new SpringSettings();
    values
        .byName()
        .forEach(
            (type, millis) ->
                all.put(
                    SizeSettings.keyIn(release, BrokerSettings.WORKER_OVERRIDES),
                    type,
                    "timeout",
                    Long.toString(Math.round(millis))));
    return new Prescription(
        Setting.Standing.APPLICATION,
        each(
            values,
            (type, millis) ->
                "Give the worker of '" + type + "' a timeout of " + Words.duration(millis) + "."),
        Optional.of(all.of("the worker, if it uses the Spring Boot starter of the same release")));
  }
}
