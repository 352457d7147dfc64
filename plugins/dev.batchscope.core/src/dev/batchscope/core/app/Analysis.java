package dev.batchscope.core.app;

import dev.batchscope.core.Parallel;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.model.Skipped;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Unread;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.rule.CauseFinder;
import dev.batchscope.core.rule.RuleRunner;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Failure;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.SystemProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs every analyzer on a case and joins the results. */
final class Analysis {
  /** Scripts rely on these members, whichever analyzers are installed or apply. */
  private static final List<String> PROMISED_LISTS = List.of("logs", "stores", "duplicates");

  private static final int MAX_NAMED = 3;

  private Analysis() {}

  static Result run(
      Extensions extensions,
      Supplier<RuleRunner> rules,
      Case opened,
      Options options,
      Progress progress) {
    var cache = new ResultCache(extensions, opened, options);
    return cache
        .read()
        .orElseGet(
            () -> {
              Result result = runAll(extensions, rules.get(), opened, options, progress);
              // The cause of a failure, such as a full disk, may pass.
              if (result.findings().stream().noneMatch(Failure::isReportedBy)) {
                cache.write(result);
              }
              return result;
            });
  }

  private static Result runAll(
      Extensions extensions, RuleRunner rules, Case opened, Options options, Progress progress) {
    List<Analyzer> analyzers =
        Stream.concat(
                Stream.of(rules),
                extensions.all(Analyzer.class).stream()
                    .sorted(Comparator.comparingInt(Analyzer::rank).thenComparing(Analyzer::id)))
            .toList();
    progress.begin("Analyzing");
    List<Result> results =
        Parallel.map(
            analyzers.size(),
            number ->
                number == 0
                    ? rules.analyze(opened, options, progress)
                    : AnalyzerRun.of(analyzers.get(number), opened, options, progress));
    long failed =
        results.stream()
            .flatMap(result -> result.findings().stream())
            .filter(Failure::isReportedBy)
            .count();
    List<PluginFailure> plugins =
        Stream.concat(opened.failures().stream(), extensions.failures(Object.class).stream())
            .distinct()
            .toList();
    Unread unread = opened.unread();
    Table unreadInputs =
        new TableOf<Unread.Input>("unread", "Not read, or only in part")
            .text("input", "Input", Unread.Input::name)
            .text("extent", "Outcome", input -> input.extent().label())
            .text("reason", "Reason", Unread.Input::reason)
            .leadingTo(input -> new Ref.ToFile(input.name(), -1))
            .of(unread.inputs());
    Table skipped =
        new TableOf<Skipped>("skipped", "Passed over")
            .text("input", "Input", Skipped::input)
            .text("reason", "Reason", Skipped::reason)
            .of(opened.skipped());

    Result.Builder all =
        Result.builder()
            .section(
                "complete", new Value.Flag(unread.isEmpty() && failed == 0 && plugins.isEmpty()));
    unread.headline().ifPresent(all::say);
    if (failed > 0) {
      all.say(Unread.INCOMPLETE + Words.count(failed, "check") + " failed.");
    }
    if (!plugins.isEmpty()) {
      all.say(Unread.INCOMPLETE + Words.count(plugins.size(), "plugin") + " failed.");
    }
    plugins.forEach(
        plugin -> all.add(Failure.ofPlugin(plugin).about(Subject.ofInput(opened.title())).build()));
    Stream.concat(
            PROMISED_LISTS.stream(),
            extensions.all(SystemProfile.class).stream()
                .flatMap(profile -> profile.promisedLists().stream()))
        .forEach(name -> all.section(name, Value.items(List.of())));
    all.addUnlessEmpty(unreadInputs);
    // The headline describes the case before it says what the rules conclude.
    results.stream().skip(1).forEach(all::addAll);
    all.addAll(results.get(0));
    unrecognised(opened).ifPresent(all::say);
    Result joined =
        all.addUnlessEmpty(skipped)
            .section("unread", unreadInputs.toValue())
            .section("skipped", skipped.toValue())
            .build();
    return joined.withFindings(new CauseFinder(rules.rules()).link(joined.findings()));
  }

  private static Optional<String> unrecognised(Case opened) {
    Set<String> reported =
        opened.unread().inputs().stream().map(Unread.Input::name).collect(Collectors.toSet());
    List<String> names =
        opened.skipped().stream()
            .filter(
                one -> one.reason().equals(Skipped.UNRECOGNISED) && !reported.contains(one.input()))
            .map(one -> one.input().substring(one.input().lastIndexOf('/') + 1))
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "No format recognises "
                + Words.count(names.size(), "further file")
                + " ("
                + Words.listed(names, MAX_NAMED)
                + ").");
  }
}
