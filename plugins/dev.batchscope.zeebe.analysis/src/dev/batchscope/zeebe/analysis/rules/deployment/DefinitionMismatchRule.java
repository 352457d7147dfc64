package dev.batchscope.zeebe.analysis.rules.deployment;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.DeploymentTables;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.deployment.LatestVersions;
import dev.batchscope.zeebe.model.deployment.ProcessId;
import dev.batchscope.zeebe.model.deployment.VersionMismatch;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds processes whose latest version differs between the partitions of a group. */
@Component
public final class DefinitionMismatchRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_AGE = Threshold.millis("minAge", 60_000);
  private static final int MAX_SUBJECTS = 20;

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("definition-mismatch", PartitionGroup.EACH)
        .title("Partitions run different versions of a process")
        .thresholds(MIN_AGE)
        .summary(
            "The partitions{{ofGroup}} disagree on the latest version of {{count|process}}{{including}} '{{name}}'.")
        .raisedWhen(
            "It is an error when the partitions of one group have differed in a process's latest version or checksum for {{minAge}}. Without the log of each it is a warning, because snapshots of different ages can differ too.")
        .explanation(
            "New instances run different logic depending on the partition that they start on, and Zeebe gives no warning.")
        .remedy(
            "Find the distribution that is stuck on the deployment partition, and then deploy the process again.")
        .method(
            "Each tenant's versions count apart. A process of which a log deletes a version is left out. A partition is compared only if its state is intact and its log, if opened, goes on from that state without a gap.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    List<String> gaps = new ArrayList<>();
    List<Partition> known = group.meeting(LatestVersions.REQUIRED, gaps::add);
    if (known.size() < 2) {
      context.notChecked(
          "Comparing process versions takes at least two partitions. Ask for the snapshots of all partitions.");
    } else if (group.mixesClusters()) {
      context.notChecked(PartitionGroup.MIXED_CLUSTERS);
    } else {
      gaps.forEach(context::notChecked);
      List<VersionMismatch> mismatches = VersionMismatch.among(known, MIN_AGE.whole());
      if (!mismatches.isEmpty()) {
        raise(mismatches, known, context);
      }
    }
  }

  private static void raise(
      List<VersionMismatch> mismatches, List<Partition> partitions, RuleContext context) {
    Subject group = context.subject();
    ProcessId first = mismatches.get(0).process();
    boolean isDated = partitions.stream().allMatch(partition -> partition.log().isPresent());
    RaisedFinding finding =
        context
            .raise(isDated ? Severity.ERROR : Severity.WARNING, first.within(group))
            .figure(Figure.COUNT, mismatches.size())
            .text(
                "ofGroup",
                group.id(Subjects.PARTITION_GROUP).map(" of group '%s'"::formatted).orElse(""))
            .text("including", mismatches.size() == 1 ? "," : ", including")
            .text("name", first.name())
            .during(VersionMismatch.spanOf(mismatches, partitions))
            .table(DeploymentTables.versions(mismatches, partitions));
    for (VersionMismatch mismatch : mismatches.stream().limit(MAX_SUBJECTS).toList()) {
      partitions.stream()
          .filter(mismatch::differsOn)
          .forEach(behind -> finding.alsoAbout(mismatch.process().within(behind.subject())));
    }
  }
}
