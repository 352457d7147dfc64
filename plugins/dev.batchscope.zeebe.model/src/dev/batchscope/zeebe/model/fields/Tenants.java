package dev.batchscope.zeebe.model.fields;

/** What a release without tenants, or a cluster that does not use them, has in their place. */
public final class Tenants {
  public static final String DEFAULT = "<default>";

  private Tenants() {}
}
