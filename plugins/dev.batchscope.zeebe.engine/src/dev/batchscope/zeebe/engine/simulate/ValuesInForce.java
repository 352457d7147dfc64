package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.service.Parameter;
import dev.batchscope.replay.Setting;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.history.PartitionCount;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Release;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells the what-if settings which values the configuration gives them. */
record ValuesInForce(ClusterConfiguration configuration, Release release, Set<Checker> checkers) {
  Setting addTo(Setting setting) {
    return valueOf(setting.parameter())
        .map(value -> setting.inForce(value + " (configured)"))
        .orElse(setting);
  }

  private Optional<String> valueOf(Parameter<?> parameter) {
    if (parameter.equals(EngineSettings.MAX_COMMANDS)) {
      return count(KnownSetting.MAX_COMMANDS);
    }
    if (parameter.equals(EngineSettings.PARTITIONS)) {
      return count(KnownSetting.PARTITIONS)
          .filter(value -> Long.parseLong(value) <= PartitionCount.MAX);
    }
    if (parameter.equals(EngineSettings.TTL_INTERVAL)) {
      return count(KnownSetting.MESSAGE_CHECKER_INTERVAL).map(millis -> millis + "ms");
    }
    if (parameter.equals(EngineSettings.CHECKER_YIELD)) {
      return configuration.number(KnownSetting.YIELDING_TIMER_CHECKER).stream()
          .mapToObj(flag -> Boolean.toString(flag == 1))
          .findFirst();
    }
    if (parameter.equals(EngineSettings.CHECKER_BATCH)) {
      return ofAllCheckers(
          checker ->
              checker == Checker.MESSAGE_EXPIRY
                  ? count(KnownSetting.MESSAGE_CHECKER_BATCH)
                  : count(KnownSetting.JOB_CHECKER_BATCH)
                      .filter(unused -> checker == Checker.JOB_TIMEOUT));
    }
    boolean saysAsynchrony =
        Stream.of(
                KnownSetting.ASYNC_SCHEDULED_TASKS,
                KnownSetting.ASYNC_TIMER_CHECKER,
                KnownSetting.ASYNC_MESSAGE_CHECKER)
            .anyMatch(flag -> configuration.inForce(flag).isPresent());
    return parameter.equals(EngineSettings.CHECKER_ASYNC) && saysAsynchrony
        ? ofAllCheckers(
            checker ->
                Optional.of(
                    Boolean.toString(checker.isAsynchronous(configuration, release.orAssumed()))))
        : Optional.empty();
  }

  /**
   * One what-if setting stands for all checkers, so it has a value only where those of the log
   * agree.
   */
  private Optional<String> ofAllCheckers(Function<Checker, Optional<String>> value) {
    Set<Optional<String>> values = checkers.stream().map(value).collect(toSet());
    return values.size() == 1 ? values.iterator().next() : Optional.empty();
  }

  private Optional<String> count(KnownSetting setting) {
    return configuration.number(setting).stream()
        .filter(value -> value > 0 && value <= Integer.MAX_VALUE)
        .mapToObj(Long::toString)
        .findFirst();
  }
}
