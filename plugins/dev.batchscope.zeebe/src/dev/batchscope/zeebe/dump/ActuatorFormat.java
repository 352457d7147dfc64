package dev.batchscope.zeebe.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.SmallFiles;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Dump;
import java.util.Optional;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Reads dumps of a broker's or gateway's actuator. */
@Component
public final class ActuatorFormat implements Format {
  /** Room for some 50,000 streams. Every unclaimed file up to this size is read. */
  private static final long MOST_BYTES = 16 * Bytes.MIB;

  private static final Pattern TELLTALE =
      Pattern.compile("\"(jobType|remote|client|[bB]rokers|role)\"\\s*:|^\\s*\\[\\s*\\]\\s*$");
  private static final Pattern SAYS_NOTHING_OF_THE_NODE =
      Pattern.compile(
          "(?i)[-_. ]*(actuator|job-?_?streams?|remote|client|partitions|cluster|dump)");

  @Override
  public String lookedFor() {
    return "dumps of /actuator/jobstreams, /actuator/cluster and /actuator/partitions";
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
        parse(file)
            .ifPresent(
                dump -> {
                  intake.claim(file);
                  intake.add(dump);
                  ActuatorJson.unknownWords(dump).forEach(note -> intake.skip(file.name(), note));
                });
      } catch (InputException failure) {
        intake.skip(file, String.valueOf(failure.getMessage()));
      }
    }
  }

  private static Optional<Dump> parse(InputFile file) {
    if (file.size() > MOST_BYTES) {
      if (TELLTALE.matcher(UTF_8.decode(file.head())).find()) {
        throw new InputException(
            "It looks like an actuator dump, but is larger than the "
                + Bytes.rounded(MOST_BYTES)
                + " that one may be.");
      }
      return Optional.empty();
    }
    String text = SmallFiles.readText(file.path());
    if (PastedStreams.ENTRY.matcher(text).find()) {
      return Optional.of(PastedStreams.read(file.name(), nodeOf(file), text));
    }
    if (!TELLTALE.matcher(text).find()) {
      return Optional.empty();
    }
    try {
      return ActuatorJson.read(
          file.name(),
          nodeOf(file),
          new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text));
    } catch (JsonProcessingException failure) {
      throw new InputException(
          "It looks like an actuator dump, but is not one JSON document"
              + (failure.getLocation() == null
                  ? ""
                  : " (line " + failure.getLocation().getLineNr() + ")")
              + ". Save only the response's body, one to a file.");
    }
  }

  /** {@code broker-1-jobstreams.json} and {@code broker-1/jobstreams.json} both give broker-1. */
  private static String nodeOf(InputFile file) {
    String own =
        SAYS_NOTHING_OF_THE_NODE
            .matcher(file.fileName().replaceFirst("\\.[A-Za-z]+$", ""))
            .replaceAll("")
            .replaceFirst("^[-_. ]+", "");
    return own.isEmpty() ? file.folderTitle() : own;
  }
}
