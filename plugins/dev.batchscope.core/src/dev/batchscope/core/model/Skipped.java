package dev.batchscope.core.model;

/** An input that was passed over, and why. */
public record Skipped(String input, String reason) {}
