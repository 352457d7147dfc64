package dev.batchscope.zeebe.analysis.rules.instance;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Measure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.KeyTable;
import dev.batchscope.zeebe.model.KeyList;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.instance.IncidentGroup;
import dev.batchscope.zeebe.model.instance.Incidents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Finds the incidents that are still open, by element and error type. */
@Component
public final class OpenIncidentsRule implements Rule<PartitionGroup> {
  private static final Threshold MANY = Threshold.count("manyIncidents", 5);
  private static final String RESOLVE = " Then resolve the incidents.";

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("open-incidents", PartitionGroup.EACH)
        .title("Instances stand still at incidents")
        .requires(Incidents.REQUIRED)
        .thresholds(MANY)
        .maxFindings(6)
        .explains("instances-waiting", Subjects.ELEMENT)
        .explains("dominant-load", Subjects.JOB_TYPE)
        .explains("load-change", Subjects.JOB_TYPE)
        .explains("load-change", Subjects.PROCESS)
        .explains("state-growth", Subjects.PROCESS)
        .summary(
            "{{count|incident}} of the type {{errorType}} {{are}} open at '{{element}}' of '{{process}}'{{jobs}}{{others}}{{since}}.")
        .raisedWhen(
            "It is an info for any open incident, and a warning from {{manyIncidents}} of one element and error type.")
        .explanation(
            "An instance does not go on from an incident until someone removes the cause and resolves it.")
        .remedy("Read an incident's error message in its record, and remove the cause." + RESOLVE)
        .method(
            "Elements with one error type are one finding when their jobs have one worker, or when each has too few incidents for a warning. No error message is shown, since it may quote a customer's data.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    group.meeting(Partition.UNDAMAGED, context::notChecked);
    for (Partition partition : group.meeting(Incidents.KNOWN, context::notChecked)) {
      if (partition.coverage().lacksHistory()) {
        context.notChecked(
            "Incidents from before the log are known only from a state from which the log goes on. Ask for the newest snapshot folder.");
      }
    }
    Incidents.of(group).groups().stream()
        .collect(groupingBy(OpenIncidentsRule::causeOf, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(alike -> raise(alike, context));
  }

  private static List<String> causeOf(IncidentGroup incidents) {
    Optional<String> worker =
        incidents.job().map(IncidentGroup.FailedJob::worker).filter(name -> !name.isEmpty());
    return worker
        .map(name -> List.of(incidents.errorType(), name))
        .orElse(
            MANY.isReachedBy(incidents.count())
                ? List.of(incidents.errorType(), incidents.process(), incidents.element())
                : List.of(incidents.errorType()));
  }

  private static void raise(List<IncidentGroup> alike, RuleContext context) {
    IncidentGroup worst = alike.get(0);
    KeyList keys = KeyList.of(alike.stream().map(IncidentGroup::keys));
    boolean isMany = MANY.isReachedBy(worst.job().isPresent() ? keys.count() : worst.count());
    Optional<Span> since = alike.stream().flatMap(one -> one.since().stream()).reduce(Span::and);
    RaisedFinding finding =
        context
            .raise(isMany ? Severity.WARNING : Severity.INFO, subjectOf(worst, context))
            .figure(Figure.COUNT, keys.count())
            .figure("errorType", new Value.Text(worst.errorType()))
            .figure(Figure.count("otherElements"), alike.size() - 1L)
            .measured(MANY, keys.count())
            .during(since)
            .text("errorType", worst.errorType())
            .text("are", keys.count() == 1 ? "is" : "are")
            .text("process", worst.process())
            .text("element", worst.element())
            .text(
                "jobs", worst.job().map(job -> ", on jobs of type '" + job.type() + "'").orElse(""))
            .text(
                "others",
                alike.size() == 1
                    ? ""
                    : ", and at " + Words.count(alike.size() - 1L, "other element"))
            .text("since", "")
            .evidence("The oldest incident", worst.keys().entries().get(0).place())
            .table(KeyTable.of("Incident", "Element", keys));
    since.ifPresent(
        span ->
            finding
                .figure(Figure.time("since"), span.from())
                .text(
                    "since",
                    ", since "
                        + (alike.stream().anyMatch(IncidentGroup::isOlder) ? "before " : "")
                        + Measure.TIME.write(span.from())));
    alike.stream().skip(1).forEach(one -> finding.alsoAbout(subjectOf(one, context)));
    advise(finding, worst);
  }

  private static Subject subjectOf(IncidentGroup incidents, RuleContext context) {
    return context
        .subject()
        .with(Subjects.PROCESS, incidents.process())
        .with(Subjects.ELEMENT, incidents.element())
        .with(Subjects.JOB_TYPE, incidents.job().map(IncidentGroup.FailedJob::type).orElse(""))
        .with(Subjects.WORKER, incidents.job().map(IncidentGroup.FailedJob::worker).orElse(""));
  }

  private static void advise(RaisedFinding finding, IncidentGroup incidents) {
    switch (incidents.errorType()) {
      case "JOB_NO_RETRIES", "EXECUTION_LISTENER_NO_RETRIES", "TASK_LISTENER_NO_RETRIES" -> {
        boolean lacksBackoff = incidents.job().filter(job -> job.backoffMillis() == 0).isPresent();
        finding
            .explanation(
                "The worker failed each of these jobs until no retry was left, as happens when a service that it calls is down."
                    + (lacksBackoff
                        ? " It asked for no retry backoff, so a short outage uses up all retries at once."
                        : ""))
            .remedy(
                "Repair what the worker fails on, which an incident's record tells."
                    + (lacksBackoff ? " Have the worker fail jobs with a retry backoff." : "")
                    + " Then raise the retries of the jobs, and resolve the incidents.");
      }
      case "UNHANDLED_ERROR_EVENT" ->
          finding.remedy(
              "Catch the error's code in the model, or have the worker stop throwing it."
                  + RESOLVE);
      case "IO_MAPPING_ERROR", "EXTRACT_VALUE_ERROR", "CONDITION_ERROR" ->
          finding.remedy(
              "An expression of the element lacks a variable, or gets one of the wrong type. An incident's record tells which. Set that variable, and correct the model or its caller."
                  + RESOLVE);
      case "CALLED_ELEMENT_ERROR", "CALLED_DECISION_ERROR", "FORM_NOT_FOUND" ->
          finding.remedy("Deploy the process, decision or form that the element names." + RESOLVE);
      case "MESSAGE_SIZE_EXCEEDED" ->
          finding.remedy(
              "Have the worker fetch fewer variables, make them smaller, or raise the size limit."
                  + RESOLVE);
      default -> {}
    }
  }
}
