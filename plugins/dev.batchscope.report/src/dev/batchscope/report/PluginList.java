package dev.batchscope.report;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Extension;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The components in the user's plugin folder. Listing them loads them. */
public final class PluginList {
  public static final String TABLE = "components";

  private PluginList() {}

  private record Entry(String jar, String name, String kind, String adds, String cause) {
    Value json() {
      return Value.fields()
          .put("jar", jar)
          .put("name", name)
          .put(cause.isEmpty() ? "kind" : "cause", cause.isEmpty() ? kind : cause)
          .put("id", adds.isEmpty() ? Value.nil() : new Value.Text(adds))
          .build();
    }
  }

  public static Result of(Extensions extensions, Path folder) {
    List<Entry> all = extensions.plugins().stream().map(PluginList::entryOf).toList();
    Map<Boolean, List<Entry>> byLoaded =
        all.stream().collect(Collectors.partitioningBy(one -> one.cause().isEmpty()));
    List<Entry> loaded = requireNonNull(byLoaded.get(true));
    List<Entry> failed = requireNonNull(byLoaded.get(false));
    return Result.builder()
        .say(
            "The plugin folder is "
                + folder
                + (Files.isDirectory(folder) ? "." : ", which does not exist.")
                + " BATCHSCOPE_PLUGINS names another.")
        .say(
            all.isEmpty()
                ? "It holds no jar."
                : "Of its "
                    + Words.count(all.size(), "component")
                    + ", "
                    + loaded.size()
                    + " loaded and "
                    + failed.size()
                    + " failed.")
        .section("folder", new Value.Text(folder.toString()))
        .section("plugins", Value.items(loaded.stream().map(Entry::json).toList()))
        .section("failed", Value.items(failed.stream().map(Entry::json).toList()))
        .addUnlessEmpty(
            new TableOf<Entry>(TABLE, "Plugins")
                .text("jar", "Jar", Entry::jar)
                .text("name", "Class", Entry::name)
                .text("kind", "Kind", Entry::kind)
                .text("id", "Adds", Entry::adds)
                .text(
                    "outcome",
                    "Outcome",
                    one -> one.cause().isEmpty() ? "loaded" : "Failed. " + one.cause())
                .of(all))
        .build();
  }

  private static Entry entryOf(Extension one) {
    BiFunction<String, String, Entry> loaded =
        (kind, adds) -> new Entry(one.plugin().orElseThrow(), one.name(), kind, adds, "");
    return one.failureAs(Object.class)
        .map(failure -> new Entry(one.plugin().orElseThrow(), one.name(), "", "", failure.cause()))
        .or(() -> one.as(Rule.class).map(rule -> loaded.apply("rule", rule.info().id())))
        .or(() -> one.as(Analyzer.class).map(analyzer -> loaded.apply("analyzer", analyzer.id())))
        .or(() -> one.as(Format.class).map(format -> loaded.apply("format", format.lookedFor())))
        .or(() -> one.as(Query.class).map(query -> loaded.apply("query", query.name())))
        .orElseGet(() -> loaded.apply("other", ""));
  }
}
