package dev.batchscope.zeebe.engine.change;

import dev.batchscope.core.service.Parameter;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.NamedValues;
import java.util.List;

/**
 * The parameters of the what-ifs that stand for a change in the customer's own models, clients or
 * workers.
 */
public final class ApplicationChanges {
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

  private ApplicationChanges() {}
}
