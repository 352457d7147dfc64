package dev.batchscope.replay;

import java.util.Optional;
import dev.batchscope.core.result.Configuration;

/** A run's change as a customer makes it. */
public record Prescription(Setting.Standing standing, String advice, Optional<Configuration> configuration) {}
