package dev.batchscope.ui.support;

import dev.batchscope.core.Progress;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.chart.Palette;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BiConsumer;

/** What a widget needs of the window around it. */
public interface WidgetHost {
  Tasks tasks();

  Palette palette();

  Signal themeChanged();

  /** Asks for a file and writes it off the UI thread. */
  void export(String title, String suggestedName, BiConsumer<Path, Progress> write);

  /** Says what an exported picture is of: the case, the logs and the time. */
  String caption();

  /**
   * The date of a case that covers only one day, which a table need not repeat. It may be empty.
   */
  String onlyDay();

  /** Leads to what a row, a point or a link stands for. */
  void reveal(Ref ref);

  void inspect(Inspected selected);

  void report(String problem);

  /** The ids of the columns that the user has hidden in a table. */
  Set<String> hiddenColumns(String table);

  void hideColumns(String table, Set<String> columns);
}
