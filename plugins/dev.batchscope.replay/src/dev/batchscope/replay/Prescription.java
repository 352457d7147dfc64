package dev.batchscope.replay;

import dev.batchscope.core.result.Configuration;
import java.util.Optional;

/** A run's change as a customer makes it. */
public record Prescription(
    Setting.Standing standing, String advice, Optional<Configuration> configuration) {}
