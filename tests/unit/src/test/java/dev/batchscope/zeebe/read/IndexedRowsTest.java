package dev.batchscope.zeebe.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Script;
import dev.batchscope.zeebe.read.state.IndexedRows;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The index says of each job and variable what the database does. */
class IndexedRowsTest {
  @ParameterizedTest
  @MethodSource(RealData.DIRECTORIES)
  void onRealData(String name) {
    assertAgree(RealData.zip(name));
  }

  @Property(seed = "22", tries = 15)
  void whateverTheRowsHold(
      @ForAll @Size(min = 1, max = 12)
          List<@StringLength(max = 300) @AlphaChars @Chars({'é', '€'}) String> texts) {
    assertAgree(
        Script.data(
            "8.5.4",
            1,
            script -> {
              for (int place = 0; place < texts.size(); place++) {
                String text = texts.get(place);
                long key = Script.key(place);
                script.row("VARIABLES", Script.field("value", text), key, text);
                script.row(
                    "JOBS",
                    text.length() % 5 == 1
                        ? new Value.Text(text)
                        : Script.field(
                            "jobRecord",
                            script.value(
                                "JOB",
                                "type",
                                text,
                                "elementId",
                                "e" + text,
                                "processInstanceKey",
                                key)),
                    key);
                script.row(
                    "JOB_STATES",
                    Script.field("jobState", text),
                    text.length() % 3 == 0 ? key + 500 : key);
              }
              script.at(0, 1);
            }));
  }

  private static void assertAgree(Path input) {
    try (Case opened = Product.open(input)) {
      assertFalse(opened.stores().isEmpty());
      for (ZeebeStore store : opened.sources(ZeebeStore.class)) {
        List<Object> indexed = new ArrayList<>();
        store.indexedRows().forEachVariable(new Progress(), indexed::add);
        store.indexedRows().forEachJob(new Progress(), indexed::add);
        assertEquals(decoded(store), indexed);
      }
    }
  }

  private static List<Object> decoded(ZeebeStore store) {
    List<Object> rows = new ArrayList<>();
    try (StateReader state = store.open()) {
      state.forEach(
          "VARIABLES",
          new Progress(),
          row ->
              rows.add(
                  new IndexedRows.Variable(
                      row.key().get("scopeKey").number(),
                      row.key().get("name").text(),
                      row.bytes().length,
                      row.valueBytes())));
      state.forEach(
          "JOBS",
          new Progress(),
          row -> {
            Value key = row.key().get("jobKey");
            Value job = row.storedValue().get("jobRecord");
            rows.add(
                new IndexedRows.Job(
                    key.number(),
                    row.bytes().length,
                    job.get("type").text(),
                    job.get("bpmnProcessId").text(),
                    job.get("elementId").text(),
                    job.get("processInstanceKey").number(),
                    Optional.of(state.get("JOB_STATES", key))
                        .filter(value -> !value.isNil())
                        .map(value -> value.get("jobState").text())));
          });
    }
    return rows;
  }
}
