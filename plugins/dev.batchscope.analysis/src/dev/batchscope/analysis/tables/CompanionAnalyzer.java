package dev.batchscope.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.LineGroup;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.apache.commons.io.FilenameUtils;
import org.osgi.service.component.annotations.Component;

/**
 * Describes the application logs and the configuration. No table holds a message, which may quote
 * customer data.
 */
@Component
public final class CompanionAnalyzer implements TableAnalyzer {
  private static final int MAX_GROUPS = 50;
  private static final int MAX_NAMED = 3;

  @Override
  public String id() {
    return "companions";
  }

  @Override
  public int rank() {
    return 2;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    List<TextLog> logs = opened.textLogs();
    List<Configured> configurations = opened.sources(Configured.class);
    List<Configured.Setting> settings =
        configurations.stream().flatMap(one -> one.settings().stream()).toList();
    if (!logs.isEmpty()) {
      describe(logs, result);
    }
    configurations.stream().map(CompanionAnalyzer::describe).forEach(result::say);
    return result
        .addUnlessEmpty(tableOf(logs))
        .addUnlessEmpty(problems(opened, progress))
        .addUnlessEmpty(settingsTable(settings))
        .section("textLogs", Value.items(logs.stream().map(CompanionAnalyzer::fieldsOf).toList()))
        .section(
            "settings", Value.items(settings.stream().map(CompanionAnalyzer::fieldsOf).toList()))
        .build();
  }

  private static void describe(List<TextLog> logs, Result.Builder result) {
    long entries = entries(logs, level -> true);
    result.say(
        (logs.size() == 1
                ? "The application log holds "
                : "The " + Words.count(logs.size(), "application log") + " hold ")
            + Words.count(entries, "entry")
            + logs.stream()
                .flatMap(log -> log.span().stream())
                .reduce(Span::and)
                .map(span -> " from " + span.describe())
                .orElse("")
            + ", with "
            + Words.count(entries(logs, Level::isError), "error")
            + " and "
            + Words.count(entries(logs, Level.WARN::equals), "warning")
            + ".");
    result.add(
        new KeyFigure(
            "loggedErrors",
            "Logged errors",
            new Value.Whole(entries(logs, Level::isError)),
            Unit.COUNT,
            false,
            Words.count(entries(logs, Level.WARN::equals), "warning"),
            "",
            new Ref.ToListing(Ref.ToListing.LINES, "level:WARN", "")));
    named(logs, TextLog.Clock.ASSUMED)
        .ifPresent(
            names ->
                result.say(
                    "No time zone is named in "
                        + names
                        + ", so UTC is assumed. The times may be hours apart from those of other inputs."));
    named(logs, TextLog.Clock.UNDATED)
        .ifPresent(
            names ->
                result.say(
                    "Entries in " + names + " have no date, so they count as having no time."));
  }

  private static Optional<String> named(List<TextLog> logs, TextLog.Clock clock) {
    return Optional.of(
            logs.stream()
                .filter(log -> log.clock() == clock)
                .map(log -> FilenameUtils.getName(log.name()))
                .toList())
        .filter(names -> !names.isEmpty())
        .map(names -> Words.listed(names, MAX_NAMED));
  }

  private static long entries(List<TextLog> logs, Predicate<Level> wanted) {
    return logs.stream()
        .flatMap(log -> log.byLevel().entrySet().stream())
        .filter(count -> wanted.test(count.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private static String describe(Configured configuration) {
    return "The configuration in "
        + Words.listed(
            configuration.files().stream().map(FilenameUtils::getName).toList(), MAX_NAMED)
        + " gives "
        + Words.count(
            configuration.settings().stream().map(Configured.Setting::name).distinct().count(),
            "known setting")
        + configuration
            .limit()
            .map(limit -> ", and a size limit of " + limit.describe() + ".")
            .orElse(", and no size limit.");
  }

  private static String versionOf(TextLog log) {
    return log.releases().stream().reduce((older, newer) -> newer).orElse("");
  }

  private static Value orNil(String text) {
    return text.isEmpty() ? Value.nil() : new Value.Text(text);
  }

  private static OptionalLong end(Optional<Span> span, ToLongFunction<Span> which) {
    return span.stream().mapToLong(which).findFirst();
  }

  private static Value fieldsOf(TextLog log) {
    FieldsBuilder byLevel = Value.fields();
    log.byLevel().forEach((level, count) -> byLevel.put(level.name(), (long) count));
    return Value.fields()
        .put("name", log.name())
        .put("node", orNil(log.node()))
        .put("version", orNil(versionOf(log)))
        .put(
            "from", log.span().<Value>map(span -> new Value.Whole(span.from())).orElse(Value.nil()))
        .put("to", log.span().<Value>map(span -> new Value.Whole(span.to())).orElse(Value.nil()))
        .put("timeZone", log.clock().name().toLowerCase(Locale.ROOT))
        .put("entries", log.lines().count())
        .put("byLevel", byLevel.build())
        .build();
  }

  private static Value fieldsOf(Configured.Setting setting) {
    return Value.fields()
        .put("name", setting.name())
        .put("value", setting.value())
        .put("text", setting.text())
        .put("node", orNil(setting.node()))
        .put("origin", setting.file())
        .put("line", setting.line() > 0 ? new Value.Whole(setting.line()) : Value.nil())
        .put("form", setting.form())
        .put("inForce", setting.isInForce())
        .put("standing", setting.standing())
        .build();
  }

  private static Table tableOf(List<TextLog> logs) {
    return new TableOf<TextLog>("textLogs", "Application logs")
        .text("name", "Log", TextLog::name)
        .text("node", "Node", TextLog::node)
        .text("version", "Release", CompanionAnalyzer::versionOf)
        .wholeIfKnown("from", "From (UTC)", Unit.TIME, log -> end(log.span(), Span::from))
        .wholeIfKnown("to", "To (UTC)", Unit.TIME, log -> end(log.span(), Span::to))
        .text("timeZone", "Time zone", log -> log.clock().name().toLowerCase(Locale.ROOT))
        .count("entries", "Entries", log -> log.lines().count())
        .summed()
        .count("warnings", "Warnings", log -> entries(List.of(log), Level.WARN::equals))
        .summed()
        .count("errors", "Errors", log -> entries(List.of(log), Level::isError))
        .summed()
        .leadingTo(
            log ->
                new Ref.ToListing(
                    Ref.ToListing.LINES, new FilterTerm("log", log.name()).text(), ""))
        .of(logs);
  }

  private static Table problems(Case opened, Progress progress) {
    return new TableOf<LineGroup>("loggedProblems", "Warnings and errors in the application logs")
        .text("level", "Level", group -> group.level().name())
        .count("entries", "Entries", LineGroup::count)
        .summed()
        .text("node", "Node", LineGroup::node)
        .text("meaning", "Meaning", LineGroup::event)
        .text("logger", "Logger", LineGroup::logger)
        .text("rootCause", "Root cause", LineGroup::rootCause)
        .wholeIfKnown("first", "First (UTC)", Unit.TIME, group -> end(group.span(), Span::from))
        .text("log", "Log", group -> group.log().name())
        .position("line", "Line", LineGroup::line)
        .leadingTo(group -> new Ref.ToLine(group.log().name(), group.row(), group.line()))
        .of(
            opened.textLogs().stream()
                .flatMap(log -> LineGroup.of(opened, log, progress).groups().stream())
                .sorted(
                    Comparator.comparing((LineGroup group) -> group.level().isError())
                        .thenComparingLong(LineGroup::count)
                        .reversed())
                .toList())
        .first(MAX_GROUPS);
  }

  private static Table settingsTable(List<Configured.Setting> settings) {
    return new TableOf<Configured.Setting>("settings", "Known settings")
        .text("name", "Setting", Configured.Setting::name)
        .text("standing", "Effect", Configured.Setting::standing)
        .text("value", "Value", Configured.Setting::text)
        .text("node", "Node", Configured.Setting::node)
        .text("form", "As", Configured.Setting::form)
        .text("origin", "File", Configured.Setting::file)
        .wholeIfKnown(
            "line",
            "Line",
            Unit.ID,
            setting -> LongStream.of(setting.line()).filter(line -> line > 0).findFirst())
        .leadingTo(setting -> new Ref.ToSetting(setting.name(), setting.file(), setting.line()))
        .of(settings);
  }
}
