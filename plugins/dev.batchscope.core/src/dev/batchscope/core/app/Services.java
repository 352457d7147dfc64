package dev.batchscope.core.app;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Lazy;
import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.browse.EntityList;
import dev.batchscope.core.browse.EntityProvider;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Explanation;
import dev.batchscope.core.browse.Track;
import dev.batchscope.core.browse.TrackProvider;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.Opener;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.RuleRunner;
import dev.batchscope.core.service.Demo;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.SystemChoice;
import dev.batchscope.core.service.SystemProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** The plugged-in formats, rules, analyzers and queries, as the front ends use them. */
public final class Services {
  private final Extensions extensions;
  private final Supplier<RuleRunner> rules;

  public Services(Extensions extensions) {
    this.extensions = extensions;
    rules = new Lazy<>(() -> new RuleRunner(extensions));
  }

  /**
   * Loads on a second core what opening a case will need. Whoever needs it meets any failure again.
   */
  public void loadAhead() {
    var loader =
        new Thread(
            new FutureTask<>(() -> List.of(extensions.all(Format.class), extensions.identity())));
    loader.setDaemon(true);
    loader.start();
  }

  public Extensions extensions() {
    return extensions;
  }

  /** The rules, by id and reason. */
  public List<RuleInfo<?>> rules() {
    return rules.get().rules();
  }

  public String titleOf(Finding finding) {
    return RuleInfo.titleOf(finding, rules());
  }

  public Case open(List<Path> inputs, Cache cache, Options options, Progress progress) {
    return new Opener(extensions.all(Format.class), extensions.failures(Format.class), cache)
        .open(inputs, options.minPayload(), progress);
  }

  public Result analyze(Case opened, Options options, Progress progress) {
    return Analysis.run(extensions, rules, opened, options, progress);
  }

  /** The names of the installed systems. */
  public List<String> systems() {
    return extensions.all(SystemProfile.class).stream()
        .map(SystemProfile::system)
        .sorted()
        .toList();
  }

  /** The tracks of a timeline, from the top. */
  public List<Track> tracks(Case opened, Excerpt excerpt, Options options, Progress progress) {
    return extensions.all(TrackProvider.class).stream()
        .sorted(Comparator.comparingInt(TrackProvider::rank))
        .flatMap(provider -> provider.tracks(opened, excerpt, options, progress).stream())
        .toList();
  }

  /** What has a key. There is more than one only where the case mixes clusters. */
  public List<EntityHistory> entities(Case opened, long key, Options options, Progress progress) {
    progress.begin("Looking for " + key);
    return extensions.all(EntityProvider.class).stream()
        .flatMap(provider -> provider.find(opened, key, options, progress).stream())
        .toList();
  }

  /** The story of a key. {@code analysis} is asked only when something has the key. */
  public Result explain(
      Case opened, long key, Options options, Supplier<Result> analysis, Progress progress) {
    List<EntityHistory> found = entities(opened, key, options, progress);
    return Explanation.of(
        key,
        found,
        Explanation.linesOf(key, found, opened, options, progress),
        found.isEmpty() ? Result.builder().build() : analysis.get());
  }

  public List<EntityList> lists(Case opened) {
    return extensions.all(EntityProvider.class).stream()
        .flatMap(provider -> provider.lists(opened).stream())
        .toList();
  }

  public List<Query> queries() {
    return SystemChoice.join(extensions.all(Query.class));
  }

  /** The folder of the synthetic demo case, which is written on first use. */
  public Path demo(Cache cache, Progress progress) {
    List<Demo> demos = extensions.all(Demo.class);
    String name = "synthetic-demo";
    try {
      return cache
          .filledFolder(
              "demo",
              Cache.entryName(
                  "demo",
                  Cache.digest(demos.stream().map(Demo::edition).sorted().collect(joining("-")))),
              folder -> {
                for (Demo demo : demos) {
                  demo.write(folder.resolve(name), progress);
                }
              })
          .resolve(name);
    } catch (IOException failure) {
      throw new InputException("Cannot write the demo to " + cache.root(), failure);
    }
  }
}
