package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The what-if settings that stand for a change in the customer's own models, clients or workers.
 */
public final class ApplicationSettings {
  public static final Parameter<Double> SPREAD_TIMERS =
      Parameter.duration(
              "spread-timers", "Timers that come due together are spread over this time.", 0)
          .orOff(0.0);
  public static final Parameter<List<String>> EXTERNALIZE =
      NamedValues.names(
          "externalize",
          "This variable is stored elsewhere, and a short reference takes its place.");
  public static final Parameter<NamedValues<Double>> MESSAGE_TTL =
      NamedValues.parameter(
          "NAME",
          Parameter.duration("message-ttl", "Another time to live for the messages of a name.", 0));
  public static final Parameter<NamedValues<Double>> JOB_TIMEOUT =
      NamedValues.parameter(
          "TYPE",
          Parameter.duration("job-timeout", "Another timeout for the jobs of a type.", 100));
  public static final Parameter<NamedValues<Double>> WORKERS =
      NamedValues.parameter(
          "TYPE",
          Parameter.factor(
              "workers",
              "A factor on how many jobs of a type are worked on at once.",
              CommonSettings.MAX_FACTOR));
  public static final Parameter<NamedValues<Long>> NEST =
      NamedValues.parameter(
          "ELEMENT",
          Parameter.number(
              "nest-multi-instance",
              "A multi-instance gets so many children at a time from a sequential one around it.",
              1,
              Integer.MAX_VALUE));

  private ApplicationSettings() {}

  static Stream<Setting> of(ZeebeLog log) {
    Predicate<Predicate<Kind>> logged = wanted -> log.records().kinds().stream().anyMatch(wanted);
    boolean hasJobs = logged.test(JobValue.TYPE.or(JobBatchValue.TYPE));
    String noWorker = "The logs show no worker that this would help.";
    return Stream.of(
        setting(
                SPREAD_TIMERS,
                "The model would add a random offset to each due date.",
                logged.test(TimerValue.TRIGGER))
            .idleBecause("No timers come due together."),
        setting(
                EXTERNALIZE,
                "A reference is estimated at " + References.EXTERNAL_BYTES + " bytes.",
                log.payloads().count() > 0)
            .idleBecause("No value of that variable is large enough."),
        setting(
            MESSAGE_TTL, "The client gives it with each message.", logged.test(MessageValue.TYPE)),
        setting(
                JOB_TIMEOUT,
                "The worker gives it with each poll. Work times are taken from the log.",
                hasJobs)
            .idleBecause(noWorker),
        setting(WORKERS, "The present capacity and the work times are taken from the log.", hasJobs)
            .idleBecause(noWorker),
        setting(
                NEST,
                "The model would split the input collection.",
                log.elementTypes().contains(ElementTypes.MULTI_INSTANCE_BODY))
            .idleBecause("That multi-instance starts no more children in these logs."));
  }

  private static Setting setting(Parameter<?> parameter, String basis, boolean applies) {
    return new Setting(parameter, Setting.Standing.APPLICATION, basis, applies);
  }

  static Stream<String> jobTypesIn(Arguments settings) {
    return Stream.concat(
            NamedValues.namesIn(settings, JOB_TIMEOUT), NamedValues.namesIn(settings, WORKERS))
        .distinct();
  }

  static Set<String> variablesIn(Arguments settings) {
    return settings.all(EXTERNALIZE).stream().flatMap(List::stream).collect(toSet());
  }

  /**
   * Refuses a name that no log of the group has, since a misspelled one would look like a change
   * that does not help.
   */
  static void check(Run run) {
    Arguments settings = run.settings();
    checkNames(
        run,
        "job of the type",
        jobTypesIn(settings),
        JobValue.TYPE.or(JobBatchValue.TYPE),
        ZeebeRecords::name);
    checkNames(
        run,
        "message named",
        NamedValues.namesIn(settings, MESSAGE_TTL),
        MessageValue.TYPE,
        ZeebeRecords::name);
    checkNames(
        run,
        "element",
        NamedValues.namesIn(settings, NEST),
        ProcessInstanceValue.TYPE,
        ZeebeRecords::element);
    for (String name : variablesIn(settings)) {
      if (run.opened()
          .models()
          .get(
              Boolean.class,
              List.of(EXTERNALIZE.name(), name),
              () ->
                  Stream.<IndexedSource>concat(
                          run.opened().allLogs().stream(), run.opened().stores().stream())
                      .allMatch(
                          source ->
                              ExternalVariables.payloadsOf(source, Set.of(name))
                                  .findFirst()
                                  .isEmpty()))) {
        throw new InputException(
            "The inputs hold no variable '"
                + name
                + "' of at least "
                + Bytes.exact(run.options().minPayload())
                + ".");
      }
    }
  }

  private static void checkNames(
      Run run,
      String noun,
      Stream<String> names,
      Predicate<Kind> kinds,
      BiFunction<ZeebeRecords, Long, String> nameOf) {
    names.forEach(
        name -> {
          if (run.opened()
              .models()
              .get(
                  Boolean.class,
                  List.of(noun, name),
                  () ->
                      run.opened().allLogs().stream()
                          .filter(ZeebeLog.class::isInstance)
                          .noneMatch(
                              log -> {
                                ZeebeRecords details = ((ZeebeLog) log).details();
                                return log.records()
                                    .rowsOf(kinds, run.progress())
                                    .anyMatch(row -> nameOf.apply(details, row).equals(name));
                              }))) {
            throw new InputException("The logs hold no " + noun + " '" + name + "'.");
          }
        });
  }
}
