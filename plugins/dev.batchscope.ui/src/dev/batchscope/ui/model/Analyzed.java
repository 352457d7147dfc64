package dev.batchscope.ui.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.browse.EntityList;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.service.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A case with its analysis, the rules that were applied, and the lists that it can fill. */
public record Analyzed(
    Case opened,
    Options options,
    Result result,
    List<RuleInfo<?>> rules,
    List<EntityList> lists,
    boolean synthetic) {
  static Analyzed of(
      Services services, Case opened, Options options, boolean synthetic, Progress progress) {
    return new Analyzed(
        opened,
        options,
        services.analyze(opened, options, progress),
        services.rules(),
        services.lists(opened),
        synthetic);
  }

  /** For a report, which must not name the folders above the inputs. */
  public String title() {
    return synthetic ? "Demo (synthetic data)" : opened.title();
  }

  /** For the window. A folder is often called {@code data}, so the one above it is named too. */
  public String longTitle() {
    Path input = opened.inputs().get(0);
    return synthetic
            || opened.inputs().size() > 1
            || input.getNameCount() < 2
            || !Files.isDirectory(input)
        ? title()
        : input.getName(input.getNameCount() - 2) + "/" + title();
  }

  /** The window shows content, which stays on this machine. */
  public Options withContent() {
    return options.withPayloads(options.minPayload(), true);
  }

  public Optional<RuleInfo<?>> ruleOf(Finding finding) {
    return rules.stream().filter(rule -> rule.raised(finding)).findFirst();
  }

  public String titleOf(Finding finding) {
    return RuleInfo.titleOf(finding, rules);
  }

  /** Its place among the findings from 1, by which charts mark it. */
  public int numberOf(Finding finding) {
    return result.findings().stream().map(Finding::ref).toList().indexOf(finding.ref()) + 1;
  }
}
