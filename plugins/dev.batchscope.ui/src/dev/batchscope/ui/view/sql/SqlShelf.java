package dev.batchscope.ui.view.sql;

import dev.batchscope.core.Words;
import dev.batchscope.core.app.Sql;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Composite;

/** What lies at hand beside the editor: questions to run, and the tables with their columns. */
final class SqlShelf {
  private static final int MAX_HISTORY = 20;
  private static final int TITLE_CHARACTERS = 90;

  private record Item(Card card, Runnable action) {
    static Stream<Item> under(String heading, List<Item> items) {
      return items.isEmpty()
          ? Stream.empty()
          : Stream.concat(Stream.of(new Item(Card.heading(heading), () -> {})), items.stream());
    }
  }

  private final ViewSite site;
  private final Consumer<SavedQuery> open;
  private final CardList<Item> queries;
  private final CardList<Item> history;

  /** The newest first. It is not saved, since a query may quote customer data. */
  private final List<String> past = new ArrayList<>();

  SqlShelf(Composite parent, ViewSite site, Consumer<SavedQuery> open, Consumer<String> insert) {
    this.site = site;
    this.open = open;
    CTabFolder tabs = Widgets.tabs(parent);
    queries = list(tabs, "Questions", "sql.queries");
    CardList<Item> tables = list(tabs, "Columns", "sql.columns");
    history = list(tabs, "History", "sql.history");
    tabs.setSelection(0);
    tables.show(
        new Sql(site.services())
            .tables().stream()
                .flatMap(
                    table ->
                        Stream.concat(
                            Stream.of(
                                new Item(
                                    Card.of("tables", table.name(), "").withText(table.doc()),
                                    () -> insert.accept(table.name()))),
                            table.columns().stream()
                                .map(
                                    column ->
                                        new Item(
                                            Card.of(
                                                "",
                                                column.name(),
                                                column.type().sql().toLowerCase(Locale.ROOT)),
                                            () -> insert.accept(column.name())))))
                .toList(),
        Item::card,
        "");
    site.followCase(this::refresh);
  }

  private CardList<Item> list(CTabFolder tabs, String title, String id) {
    Composite page = Widgets.grid(tabs, 1, 0);
    var list = new CardList<Item>(page, id, site);
    list.onFollow(item -> item.action().run());
    Widgets.tab(tabs, title, page);
    return list;
  }

  void remember(String sql) {
    past.remove(sql);
    past.add(0, sql);
    past.subList(Math.min(MAX_HISTORY, past.size()), past.size()).clear();
    showHistory();
  }

  void refresh() {
    queries.show(
        Stream.concat(
                Item.under(
                    "Kept with this case", itemsOf(site.workbench().openCase().setup().queries())),
                itemsOf(new Sql(site.services()).queries(site.analyzed().map(Analyzed::opened)))
                    .stream())
            .toList(),
        Item::card,
        "No question suits these inputs.");
    showHistory();
  }

  private void showHistory() {
    history.show(
        itemsOf(
            past.stream()
                .map(
                    sql ->
                        new SavedQuery(
                            Words.shortened(sql.strip().replaceAll("\\s+", " "), TITLE_CHARACTERS),
                            sql))
                .toList()),
        Item::card,
        "No query has been run yet.");
  }

  private List<Item> itemsOf(List<SavedQuery> all) {
    return all.stream()
        .map(query -> new Item(Card.of(View.SQL.id(), query.name(), ""), () -> open.accept(query)))
        .toList();
  }
}
