package dev.batchscope.zeebe.model.stream;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.read.dump.StreamDump;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.List;

/** The job streams that the dumps of {@code /actuator/jobstreams} show. */
public record Streams(boolean isDumped, List<StreamGroup> groups, Registrations registrations) {
  public static final Targets<Streams> WHOLE =
      new Targets<>(
          ZeebeLog.SYSTEM,
          Partition::isZeebe,
          (opened, progress) -> List.of(new Targets.Target<>(of(opened), Subjects.ZEEBE, "")),
          "");

  public static final Requirement<Streams> DUMPS =
      Requirement.of(
          "/actuator/jobstreams",
          Streams::isDumped,
          "Ask for /actuator/jobstreams (port 9600) of every gateway and broker, in files named after them.");

  public static Streams of(Case opened) {
    List<StreamDump> dumps = opened.sources(StreamDump.class);
    return opened
        .models()
        .get(
            Streams.class,
            dumps,
            () -> new Streams(!dumps.isEmpty(), StreamGroup.in(opened), new Registrations(dumps)));
  }
}
