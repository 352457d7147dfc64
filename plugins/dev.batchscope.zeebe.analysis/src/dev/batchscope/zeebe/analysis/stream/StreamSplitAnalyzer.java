package dev.batchscope.zeebe.analysis.stream;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.dump.StreamDump;
import dev.batchscope.zeebe.engine.stream.StreamGroup;
import dev.batchscope.zeebe.log.ZeebeLog;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Sets each job type's observed streams against those that there should be. */
@Component(service = Analyzer.class)
public final class StreamSplitAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "job-stream-split";
  private static final int MOST_LISTED = 40;

  private record Entry(StreamGroup group, StreamDump.Metadata stream) {
    /** A field's value, in angle marks when the group's streams differ in it. */
    String field(Function<StreamDump.Metadata, String> text) {
      boolean differs = group.streams().stream().map(text).distinct().count() > 1;
      return differs ? "» " + text.apply(stream) + " «" : text.apply(stream);
    }
  }

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 9;
  }

  @Override
  public Topic topic() {
    return Topic.JOB_STREAMS;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Needs.streamDumps(opened, ID);
    if (opened.dumps(StreamDump.class).isEmpty()) {
      return result.build();
    }
    List<StreamGroup> groups = StreamGroup.in(opened);
    Table table =
        new TableOf<StreamGroup>("jobStreams", "Job streams")
            .text("node", "Node", group -> group.dump().node())
            .text("side", "Side", StreamGroup::side)
            .text("jobType", "Type", StreamGroup::jobType)
            .count("observed", "Observed", StreamGroup::observed)
            .count("expected", "Expected", StreamGroup::expected)
            .column(
                "causes",
                "Causes",
                Unit.TEXT,
                group -> Value.items(group.causes().stream().map(Value.Text::new).toList()))
            .of(groups);
    result
        .addUnlessEmpty(table)
        .section("jobStreams", table.toValue())
        .say(
            "The dumps show "
                + Words.count(StreamGroup.total(groups, StreamGroup::observed), "job stream")
                + "; expected: "
                + StreamGroup.total(groups, StreamGroup::expected)
                + ".");
    List<StreamGroup> split =
        groups.stream().filter(group -> group.observed() > group.expected()).toList();
    if (!split.isEmpty()) {
      result.add(fault(split, opened));
    }
    List<StreamGroup> named =
        groups.stream().filter(group -> group.causes().contains("worker-name")).toList();
    if (!named.isEmpty()) {
      result.add(
          Finding.of(
                  ID,
                  Severity.INFO,
                  "Workers of type '"
                      + named.get(0).jobType()
                      + "' have different names, so their streams are kept apart by configuration.")
              .explanation(
                  "This is no fault. But a broker picks a stream at random, however many workers stand behind it.")
              .remedy("Give equal workers the same name, rather than one for each pod.")
              .threshold("Any job type with several worker names.")
              .table(details(named))
              .build());
    }
    return result.build();
  }

  private static Finding fault(List<StreamGroup> split, Case opened) {
    Set<String> causes =
        split.stream().flatMap(group -> group.causes().stream()).collect(Collectors.toSet());
    boolean blind =
        split.stream()
            .anyMatch(
                group -> !group.showsTenants() && group.causes().contains(StreamGroup.IDENTICAL));
    String upgradeClient =
        "Upgrade the Java client to 8.3.11, 8.4.7 or 8.5.1; upgrading only the cluster does not help. ";
    String cause = "";
    String remedy = "";
    if (causes.contains(StreamGroup.REPEATED_TENANTS) || blind) {
      cause =
          blind
              ? "The streams look identical, and this dump cannot show tenantIds, the field in which they most likely differ: old Java clients repeat their tenant ids each time they reopen a stream. "
              : "The streams differ only by repeated tenant ids: the Java client appended them again each time it reopened its stream. ";
      remedy = upgradeClient;
    }
    if (causes.contains(StreamGroup.LIST_ORDER)) {
      cause +=
          "Some list the same variables or tenants in another order, and lists are compared in order. ";
      remedy += "Give all workers their lists in the same order. ";
    }
    if (causes.contains(StreamGroup.IDENTICAL)) {
      cause +=
          "Gateways before 8.3.2 also failed to merge equal streams, and newer releases keep callers with different claims apart, which no dump shows. ";
      remedy += "Use gateways from 8.3.2 on. ";
    }
    Finding.Builder finding =
        Finding.of(
                ID,
                Severity.WARNING,
                "Equal workers of "
                    + Words.count(
                        split.stream().map(StreamGroup::jobType).distinct().count(), "job type")
                    + " are split into "
                    + StreamGroup.total(split, StreamGroup::observed)
                    + " streams instead of "
                    + StreamGroup.total(split, StreamGroup::expected)
                    + ".")
            .explanation(
                cause
                    + "A broker tries only one stream for a job and yields it when that is busy, so more workers do not help.")
            .remedy(remedy.strip())
            .threshold("More streams than are left when lists are compared as sets.")
            .table(details(split));
    split.stream()
        .map(group -> group.dump().name())
        .distinct()
        .forEach(file -> finding.evidence("The dump", new Ref.ToFile(file, -1)));
    opened.logs(ZeebeLog.class).stream()
        .findFirst()
        .ifPresent(log -> finding.whatIf(log.name(), "merge-streams=true"));
    return finding.build();
  }

  private static Table details(List<StreamGroup> groups) {
    return new TableOf<Entry>("streams", "The streams")
        .text("node", "Node", entry -> entry.group().dump().node())
        .text("jobType", "Type", entry -> entry.group().jobType())
        .text("worker", "Worker", entry -> entry.field(StreamDump.Metadata::worker))
        .text("timeout", "Timeout", entry -> entry.field(stream -> stream.timeoutMillis() + " ms"))
        .text(
            "fetchVariables",
            "Variables",
            entry -> entry.field(stream -> stream.fetchVariables().toString()))
        .text(
            "tenantIds",
            "Tenants",
            entry ->
                entry.field(
                    stream ->
                        stream.tenantIds().map(Object::toString).orElse("(not in this dump)")))
        .of(
            groups.stream()
                .flatMap(group -> group.streams().stream().map(stream -> new Entry(group, stream)))
                .limit(MOST_LISTED)
                .toList())
        .withNote(
            "Fields that differ within a job type are marked » like this «. At most "
                + MOST_LISTED
                + " streams are listed.");
  }
}
