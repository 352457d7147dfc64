package dev.batchscope.ui.widget;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.ui.model.Tasks;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A listing of any length, one page at a time. Pages are read off the UI thread. */
public final class PagedTable {
  public static final int PAGE_ROWS = 1000;

  /** Reads the rows from one place up to another. */
  public interface Pages {
    Table read(long from, long to, Progress progress);
  }

  private final Tasks tasks;
  private final Consumer<String> failed;

  private final Label caption;
  private final Button previous;
  private final Button next;
  private final TableView table;
  private Pages pages = (from, to, progress) -> new Table("", "", "", List.of(), List.of());
  private String title = "";
  private long count;
  private long start;

  public PagedTable(Composite parent, String id, Tasks tasks, Consumer<String> failed) {
    this.tasks = tasks;
    this.failed = failed;
    Composite area = Widgets.grid(parent, 1, 0);
    Composite header = Widgets.wide(Widgets.grid(area, 3, 0));
    caption = Widgets.wide(Widgets.named(Widgets.heading(header, ""), id + ".caption"));
    previous =
        Widgets.button(
            header, id + ".previous", "Previous", () -> turnTo(start - PAGE_ROWS, Ref.NONE));
    next = Widgets.button(header, id + ".next", "Next", () -> turnTo(start + PAGE_ROWS, Ref.NONE));
    table = new TableView(area, id).unsorted();
    Widgets.filling(table.control());
    clear();
  }

  public TableView table() {
    return table;
  }

  public void clear() {
    tasks.cancel(this);
    table.clear();
    caption.setText("");
    Stream.of(previous, next).forEach(button -> Widgets.show(button, false));
  }

  /** Shows the page with a place on it, and selects the wanted row. */
  public void show(String name, long rows, Pages source, long place, Ref wanted) {
    title = name;
    count = rows;
    pages = source;
    turnTo(place - place % PAGE_ROWS, wanted);
  }

  private void turnTo(long from, Ref wanted) {
    Pages source = pages;
    long to = Math.min(count, from + PAGE_ROWS);
    tasks.run(
        this,
        progress -> source.read(from, to, progress),
        page -> {
          start = from;
          boolean paged = count > PAGE_ROWS;
          caption.setText(
              Widgets.literal(
                  title
                      + " ("
                      + (paged ? Words.number(from + 1) + "–" + Words.number(to) + " of " : "")
                      + Words.number(count)
                      + ")"));
          Stream.of(previous, next).forEach(button -> Widgets.show(button, paged));
          previous.setEnabled(from > 0);
          next.setEnabled(to < count);
          table.show(page);
          table.select(row -> row.ref().equals(wanted));
        },
        failed);
  }
}
