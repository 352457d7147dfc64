package dev.batchscope.ui.support;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import java.util.List;
import java.util.function.Function;

/** What a view has selected, and the inspector therefore shows. */
public sealed interface Inspected {
  Inspected NOTHING = new Target(Ref.NONE);

  /** Where it leads, if anywhere. */
  Ref ref();

  record Target(Ref ref) implements Inspected {}

  /** A row of a table, whose cells stand in where its target has nothing to show. */
  record Row(List<Table.Heading> headings, Table.Row row) implements Inspected {
    @Override
    public Ref ref() {
      return row.ref();
    }
  }

  /** A row of a store, which is read when it is shown. */
  record Stored(Ref ref, Function<Progress, StoreRow> reader) implements Inspected {}
}
