package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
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
 * Says which changes in the application a log offers, and checks the names that a run gives them.
 */
final class ApplicationSettings {
  private ApplicationSettings() {}

  static Stream<Setting> of(ZeebeLog log) {
    Predicate<Predicate<Kind>> logged = wanted -> log.records().kinds().stream().anyMatch(wanted);
    boolean hasJobs = logged.test(JobValue.TYPE.or(JobBatchValue.TYPE));
    String noWorker = "The logs show no worker that this would help.";
    return Stream.of(
        setting(
                ApplicationChanges.SPREAD_TIMERS,
                "The model would add a random offset to each due date.",
                logged.test(TimerValue.TRIGGER))
            .idleBecause("No timers come due together."),
        setting(
                ApplicationChanges.EXTERNALIZE,
                "A reference is estimated at " + References.EXTERNAL_BYTES + " bytes.",
                log.payloads().count() > 0)
            .idleBecause("No value of that variable is large enough."),
        setting(
            ApplicationChanges.MESSAGE_TTL,
            "The client gives it with each message.",
            logged.test(MessageValue.TYPE)),
        setting(
                ApplicationChanges.JOB_TIMEOUT,
                "The worker gives it with each poll. Work times are taken from the log.",
                hasJobs)
            .idleBecause(noWorker),
        setting(
                ApplicationChanges.WORKERS,
                "The present capacity and the work times are taken from the log.",
                hasJobs)
            .idleBecause(noWorker),
        setting(
                ApplicationChanges.NEST,
                "The model would split the input collection.",
                log.elementTypes().contains(ElementTypes.MULTI_INSTANCE_BODY))
            .idleBecause("That multi-instance starts no more children in these logs."));
  }

  private static Setting setting(Parameter<?> parameter, String basis, boolean applies) {
    return new Setting(parameter, Setting.Standing.APPLICATION, basis, applies);
  }

  static Stream<String> jobTypesIn(Arguments settings) {
    return Stream.concat(
            NamedValues.namesIn(settings, ApplicationChanges.JOB_TIMEOUT),
            NamedValues.namesIn(settings, ApplicationChanges.WORKERS))
        .distinct();
  }

  static Set<String> variablesIn(Arguments settings) {
    return settings.all(ApplicationChanges.EXTERNALIZE).stream()
        .flatMap(List::stream)
        .collect(toSet());
  }

  /**
   * Refuses a name that no log has, since a misspelled one would look like a change that does not
   * help.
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
        NamedValues.namesIn(settings, ApplicationChanges.MESSAGE_TTL),
        MessageValue.TYPE,
        ZeebeRecords::name);
    checkNames(
        run,
        "element",
        NamedValues.namesIn(settings, ApplicationChanges.NEST),
        ProcessInstanceValue.TYPE,
        ZeebeRecords::element);
    for (String name : variablesIn(settings)) {
      if (run.opened()
          .models()
          .get(
              Boolean.class,
              List.of(ApplicationChanges.EXTERNALIZE.name(), name),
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
