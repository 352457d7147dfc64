package dev.batchscope.replay;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One replay of a log: its settings have one value each.
 *
 * @param time what arrived outside it is left out
 * @param refusedPayload a file whose content the log lacks because it was refused, to be sent once
 *     more at the end
 */
public record Run(
    Case opened,
    Log log,
    Arguments settings,
    Options options,
    Progress progress,
    Span time,
    Optional<Path> refusedPayload,
    Interest interest) {

  /**
   * What a run is to measure besides the usual, so that the baseline has the same figures.
   *
   * @param compared every value that any run of the comparison gives a setting
   * @param focus what a proof is about, or empty
   */
  public record Interest(Arguments compared, String focus) {
    public static final Interest NONE = new Interest(Arguments.NONE, "");

    public static Interest in(Stream<Arguments> runs, String focus) {
      Map<String, List<String>> values = new LinkedHashMap<>();
      runs.forEach(
          run ->
              run.texts()
                  .forEach(
                      (name, own) ->
                          values.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(own)));
      return new Interest(new Arguments(values), focus);
    }
  }

  public static final Span ALWAYS = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

  /** The whole log, with nothing changed. */
  public static Run of(Case opened, Log log, Options options, Progress progress) {
    return new Run(
        opened, log, Arguments.NONE, options, progress, ALWAYS, Optional.empty(), Interest.NONE);
  }

  /** The limit that the replayed system enforces. */
  public Limit limit() {
    return options.limitOf(log).or(settings.get(CommonSettings.LIMIT));
  }

  public long limitBytes() {
    return limit().bytes();
  }

  public boolean isOn(Parameter<Boolean> flag) {
    return settings.get(flag).orElse(false);
  }

  public boolean covers(long millis) {
    return millis >= time.from() && millis <= time.to();
  }

  public double payloadScale() {
    return settings.get(CommonSettings.PAYLOAD_SCALE).orElse(1.0);
  }

  public Run with(Arguments others) {
    return new Run(opened, log, others, options, progress, time, refusedPayload, interest);
  }

  /** The same without what no log holds. */
  public Run asObserved() {
    return new Run(
        opened, log, Arguments.NONE, options, progress, time, Optional.empty(), interest);
  }
}
