package dev.batchscope.zeebe.model.usage;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.ProcessValue;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.mutable.MutableLong;
import org.apache.commons.lang3.mutable.MutableObject;

/** Adds a state's bytes to the breakdowns. A damaged row still counts, without its details. */
record StateUsage(
    ZeebeStore store,
    Breakdowns into,
    KeyTotals instances,
    VersionCounter versions,
    Progress progress) {
  void add() {
    try (StateReader state = store.open()) {
      addElementsAndVariables(state);
      store
          .indexedRows()
          .forEachJob(
              progress,
              job -> {
                into.jobTypes().of(job.type()).addStored(job.bytes());
                charge(job.process(), job.element(), job.instance(), job.bytes());
              });
      state.forEach(
          Families.INCIDENTS.name(),
          progress,
          row ->
              charge(
                  StateValues.INCIDENT_RECORD.find(row.storedValue()).orElse(Value.nil()),
                  bytesOf(row)));
      for (Family family :
          List.of(Families.PROCESS_CACHE, Families.PROCESS_CACHE_BY_ID_AND_VERSION)) {
        state.forEach(
            family.name(),
            progress,
            row -> {
              Value process = row.storedValue();
              into.process(ProcessValue.BPMN_PROCESS_ID.find(process).orElse(""))
                  .addStored(bytesOf(row));
              versions.addStored(process, bytesOf(row));
            });
      }
    }
    Payloads payloads = store.payloads();
    List<Store.Family> families = store.families();
    for (long payload = 0; payload < payloads.count(); payload++) {
      progress.check();
      int bytes = payloads.bytes(payload);
      if (!families.get((int) payloads.holder(payload)).name().equals(Families.VARIABLES.name())) {
        into.payload(payloads, payload).ifPresent(usage -> usage.addStored(bytes));
      }
    }
  }

  /** Both families are in the order of element keys, so one pass joins them. */
  private void addElementsAndVariables(StateReader state) {
    try (Stream<StateRow> elementRows = state.scan(Families.ELEMENT_INSTANCE_KEY.name())) {
      Iterator<StateRow> elements = elementRows.iterator();
      var key = new MutableLong(-1);
      var element = new MutableObject<>(Value.nil());
      store
          .indexedRows()
          .forEachVariable(
              progress,
              variable -> {
                while (key.longValue() < variable.scope() && elements.hasNext()) {
                  StateRow row = elements.next();
                  key.setValue((long) KeyParts.ELEMENT_INSTANCE_KEY.find(row.key()).orElse(-1L));
                  element.setValue(addElement(row));
                }
                into.variables().of(variable.name()).addStored(variable.bytes());
                into.scopedVariables().of(variable.name()).addStored(variable.bytes());
                charge(
                    key.longValue() == variable.scope() ? element.get() : Value.nil(),
                    variable.bytes());
              });
      elements.forEachRemaining(this::addElement);
    }
  }

  private Value addElement(StateRow row) {
    progress.check();
    Value element =
        StateValues.ELEMENT_RECORD
            .find(row.storedValue())
            .flatMap(StateValues.PROCESS_INSTANCE_RECORD::find)
            .orElse(Value.nil());
    charge(element, bytesOf(row));
    if (ProcessInstanceValue.BPMN_ELEMENT_TYPE
        .find(element)
        .orElse("")
        .equals(ElementTypes.PROCESS)) {
      ProcessInstanceValue.PROCESS_DEFINITION_KEY.find(element).ifPresent(versions::addInstance);
    }
    return element;
  }

  /** Elements, jobs and incidents name their process, element and instance alike. */
  private void charge(Value owner, long bytes) {
    charge(
        ProcessInstanceValue.BPMN_PROCESS_ID.find(owner).orElse(""),
        ProcessInstanceValue.ELEMENT_ID.find(owner).orElse(""),
        ProcessInstanceValue.PROCESS_INSTANCE_KEY.find(owner).orElse(-1L),
        bytes);
  }

  private void charge(String process, String element, long instance, long bytes) {
    into.process(process).addStored(bytes);
    if (!process.isEmpty()) {
      into.element(process, element).addStored(bytes);
      if (instance >= 0) {
        instances.add(instance, 0, bytes);
      }
    }
  }

  private static long bytesOf(StateRow row) {
    return (long) row.keyBytes() + row.valueBytes();
  }
}
