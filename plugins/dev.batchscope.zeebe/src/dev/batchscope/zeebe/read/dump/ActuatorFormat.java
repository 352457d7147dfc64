package dev.batchscope.zeebe.read.dump;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.io.Glimpse;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.model.Dump;
import java.util.Optional;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Reads dumps of a broker's or gateway's actuator. */
@Component
public final class ActuatorFormat implements Format {
  /** Room for some 50,000 streams. Every unclaimed file up to this size is read. */
  private static final long MAX_BYTES = 16 * Bytes.MIB;

  /**
   * Room for an empty list with its HTTP headers. In a longer file, a line {@code []} is no dump.
   */
  private static final int MAX_BYTES_OF_AN_EMPTY_LIST = 2048;

  /** Every dump has one of these, and so do many other files. */
  private static final Pattern WORTH_PARSING =
      Pattern.compile(
          "\"(jobType|remote|client|[bB]rokers|role|checkpointStates)\"\\s*+:|Cluster.{1,2}size:|/actuator/|(Remote|Client)JobStream\\[");

  /** Only a dump has one of these, so a file with one is a loss when it cannot be parsed. */
  private static final Pattern MARK_OF_A_DUMP =
      Pattern.compile(
          String.join(
              "|",
              "\"(serverStreamId|streamProcessorPhase|processedPositionInSnapshot)\"\\s*+:",
              "\"(remote|client)\"\\s*+:\\s*+\\[\\s*+(\\{\\s*+\"(jobType|connectedTo|consumers)\"|]\\s*+,\\s*+\"(remote|client)\")",
              "\"jobType\"\\s*+:[^{}]{0,200}\"metadata\"\\s*+:\\s*+\\{\\s*+\"(worker|fetchVariables)\"",
              "\"\\d{1,4}\"\\s*+:\\s*+\\{\\s*+\"role\"\\s*+:\\s*+\"(LEADER|FOLLOWER|CANDIDATE|INACTIVE)\"",
              "\"brokers\"\\s*+:\\s*+\\[\\s*+\\{\\s*+\"id\"[^{}\\[]{0,200}\"partitions\"\\s*+:",
              "Cluster size:\\s*+\\d++\\s++Partitions count|\"brokers\"\\s*+:\\s*+\\[\\s*+\\{\\s*+\"nodeId\"",
              "(Remote|Client)JobStream\\["));

  @Override
  public String lookedFor() {
    return "dumps of /actuator/jobstreams, /actuator/cluster and /actuator/partitions, and the output of zbctl status";
  }

  @Override
  public int rank() {
    return 50;
  }

  @Override
  public void read(Intake intake) {
    for (InputFile file : intake.unclaimed()) {
      intake.progress().check();
      try {
        read(file, intake);
      } catch (InputException failure) {
        intake.suspect(file, String.valueOf(failure.getMessage()));
      }
    }
  }

  /** Throws only for a file that is a dump by all signs. */
  private static void read(InputFile file, Intake intake) {
    if (file.size() > MAX_BYTES) {
      if (MARK_OF_A_DUMP.matcher(Glimpse.ascii(file.head())).find()) {
        throw new InputException(
            "It looks like an actuator dump, but is larger than the "
                + Bytes.rounded(MAX_BYTES)
                + " that one may be.");
      }
      return;
    }
    String ascii = Glimpse.ascii(SmallFiles.read(file.path()));
    if (!WORTH_PARSING.matcher(ascii).find() && file.size() > MAX_BYTES_OF_AN_EMPTY_LIST) {
      return;
    }
    String text;
    SavedResponse response;
    try {
      text = SmallFiles.readText(file.path());
      if (PastedStreams.ENTRY.matcher(text).find()) {
        add(PastedStreams.read(file.name(), NodeNames.of(file), text), file, intake);
        return;
      }
      Optional<TopologyDump> topology = TopologyDump.ofText(file.name(), NodeNames.of(file), text);
      if (topology.isPresent()) {
        add(topology.get(), file, intake);
        return;
      }
      response = SavedResponse.in(text);
    } catch (InputException failure) {
      if (MARK_OF_A_DUMP.matcher(ascii).find()) {
        throw failure;
      }
      return;
    }
    Optional<Dump> dump = ActuatorJson.read(file.name(), NodeNames.of(file), response.body());
    if (dump.isPresent() && response.isWhole()) {
      add(dump.get(), file, intake);
    } else if (MARK_OF_A_DUMP.matcher(ascii).find()) {
      throw new InputException(
          "It looks like an actuator dump, but is not one whole response: it is a part of one, lies inside other JSON, or is one of several. Save each response to a file of its own.");
    }
  }

  private static void add(Dump dump, InputFile file, Intake intake) {
    intake.claim(file);
    intake.add(dump);
    ActuatorJson.unknownWords(dump).forEach(note -> intake.skip(file.name(), note));
  }
}
