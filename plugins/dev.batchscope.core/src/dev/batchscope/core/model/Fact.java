package dev.batchscope.core.model;

/** Something worth knowing about an input, such as the version that wrote it. */
public record Fact(String name, String value) {}
