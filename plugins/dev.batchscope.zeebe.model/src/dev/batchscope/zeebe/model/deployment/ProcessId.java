package dev.batchscope.zeebe.model.deployment;

import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.Tenants;

/** A process of one tenant. Each tenant counts its own versions. The default tenant is empty. */
public record ProcessId(String id, String tenant) {
  static ProcessId of(String id, String tenant) {
    return new ProcessId(id, tenant.equals(Tenants.DEFAULT) ? "" : tenant);
  }

  /** {@code order}, or {@code order (tenant north)}. */
  public String name() {
    return tenant.isEmpty() ? id : id + " (tenant " + tenant + ")";
  }

  public Subject within(Subject outer) {
    return outer.with(Subjects.TENANT, tenant).with(Subjects.PROCESS, id);
  }
}
