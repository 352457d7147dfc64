package dev.batchscope.zeebe.read.config;

import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.zeebe.release.Program;
import java.util.regex.Pattern;

/**
 * Knows the files of the Helm chart's diagnostics bundle that no check reads, so that they raise no
 * question.
 */
final class BundleContents {
  private static final Pattern UNUSED =
      Pattern.compile(
          "(?:pods|events|services|endpoints|storageclasses|(?:kubernetes|helm)-version|helm-history|actuator-collection-skipped|[a-z]+-describe)\\.txt"
              + "|.*-actuator-prometheus\\.txt|.*-pid-\\d+\\.jstack");
  private static final Pattern OF_THE_STORE =
      Pattern.compile(".*/(?:elasticsearch|opensearch)/[^/]+");
  private static final Pattern OF_A_POD = Pattern.compile(".*\\.log|.*-actuator-\\w[\\w-]*\\.json");

  private BundleContents() {}

  /** {@code hasZeebe} tells a renamed bundle from a folder of another system. */
  static void passOver(Intake intake, boolean hasZeebe) {
    for (InputFile file : intake.unclaimed()) {
      boolean isInBundle =
          file.name().contains("diagnostics")
              || file.folder().toString().contains("diagnostics-logs-");
      boolean isOfOther =
          OF_A_POD.matcher(file.fileName()).matches()
              && Program.named(file.fileName()) == Program.OTHER;
      if (!intake.isShared(file)
          && !intake.isSuspected(file)
          && ((hasZeebe && UNUSED.matcher(file.fileName()).matches())
              || (isInBundle && (isOfOther || OF_THE_STORE.matcher(file.name()).matches())))
          && !file.folderName().isEmpty()) {
        intake.skip(file, "It belongs to the diagnostics bundle, and no check reads it.");
      }
    }
  }
}
