package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.zeebe.model.KeyList;
import java.util.List;
import java.util.OptionalLong;

/** The table with the key of each thing that a finding counts. */
public final class KeyTable {
  private KeyTable() {}

  /** {@code thing} heads the keys, and {@code name} what each belongs to. */
  public static Table of(String thing, String name, KeyList keys) {
    List<KeyList.Entry> entries = keys.entries();
    TableOf<KeyList.Entry> columns =
        new TableOf<KeyList.Entry>("keys", "Keys")
            .key("key", thing, KeyList.Entry::key)
            .text("name", name, KeyList.Entry::name)
            .leadingTo(entry -> new Ref.ToEntity(entry.key()));
    if (entries.stream().anyMatch(entry -> entry.since() >= 0)) {
      columns.wholeIfKnown(
          "since",
          "Since (UTC)",
          Unit.TIME,
          entry -> entry.since() < 0 ? OptionalLong.empty() : OptionalLong.of(entry.since()));
    }
    return columns
        .of(entries)
        .withNote(
            keys.count() > entries.size()
                ? "Of "
                    + Words.count(keys.count(), "key")
                    + ", these are the first "
                    + Words.number(entries.size())
                    + "."
                : "");
  }
}
