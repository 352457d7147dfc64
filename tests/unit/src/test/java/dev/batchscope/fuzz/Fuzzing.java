package dev.batchscope.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Runs seeded tries. {@code tests/fuzz} asks for more of them, and a failure names the seed that
 * repeats it.
 */
final class Fuzzing {
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 1);
  private static final Duration HANG = Duration.ofMinutes(2);

  /** Every command looks over the cache, so thousands of indexes would slow a long run down. */
  private static final int TRIES_PER_CACHE = 50;

  /** One try, which says whether its input was accepted. Its folder is kept when it fails. */
  interface Try {
    boolean run(SplittableRandom random, Path folder) throws IOException;
  }

  private Fuzzing() {}

  /** A product that refuses everything must not pass, so some changed input has to be accepted. */
  static void repeat(int usualTries, Try one) throws IOException {
    assertTrue(countAccepted(usualTries, one) > 0, "Every changed input was refused.");
  }

  /** For input that checksums protect throughout. The caller shows that the intact one is read. */
  static int countAccepted(int usualTries, Try one) throws IOException {
    int accepted = 0;
    long end = FIRST_SEED + Integer.getInteger("fuzz.tries", usualTries);
    for (long seed = FIRST_SEED; seed < end; seed++) {
      var random = new SplittableRandom(seed);
      Path folder = Product.temporaryFolder("fuzz");
      try {
        accepted += assertTimeoutPreemptively(HANG, () -> one.run(random, folder)) ? 1 : 0;
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("Seed " + seed + ", in " + folder + ": " + failure, failure);
      }
      FileUtils.deleteDirectory(folder.toFile());
      if (seed % TRIES_PER_CACHE == 0) {
        assertEquals(0, Product.run("cache", "clear").status());
      }
    }
    return accepted;
  }

  /** The command must finish, or refuse its input in words. */
  static Product.Output survives(Object... arguments) {
    Product.Output output =
        Product.run(Stream.concat(Stream.of(arguments), Stream.of("--verbose")).toArray());
    assertTrue(output.status() == 0 || output.status() == 2, output.err());
    return output;
  }

  /** Runs the commands that read a log, and returns the analysis unless the input was refused. */
  static Optional<JsonNode> readEveryWay(Path input) {
    survives("records", input, "--format", "jsonl");
    survives("batches", input);
    survives("replay", input);
    survives("simulate", input, "--set", "chunk-records=2", "--set", "references=true");
    return analyze(input);
  }

  static Optional<JsonNode> analyze(Path input) {
    Product.Output analysis = survives("analyze", input, "--format", "json");

    return analysis.status() == 0 ? Optional.of(analysis.json()) : Optional.empty();
  }
}
