package dev.batchscope.ui.view.sizes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.ByteShares;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.browse.Search;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Treemap;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.ListingPane;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/**
 * A treemap of the bytes with a table of the same groups. A click on either drills down, as far as
 * a record.
 */
final class DrillDown {
  private static final String RECORDS = "records";
  private static final String STATE = "state";

  /** The groups that were drilled into, and the id of what their bytes are now divided by. */
  record Level(List<FilterTerm> path, String by) implements Place {
    static final Level TOP = new Level(List.of(), "");

    String filter() {
      return path.stream().map(FilterTerm::text).collect(joining(" "));
    }

    /** A wide group is divided further, and any other into its records. */
    Level into(FilterTerm group) {
      String next =
          Map.of(Dimension.LOG.id(), Dimension.KIND.id(), Dimension.TYPE.id(), Dimension.KIND.id())
              .getOrDefault(group.name(), RECORDS);
      return new Level(Stream.concat(path.stream(), Stream.of(group)).toList(), next);
    }
  }

  private final ViewSite site;
  private final ProseView choices;
  private final PictureView treemap;
  private final TableView table;
  private Level level = Level.TOP;

  DrillDown(Composite parent, ViewSite site) {
    this.site = site;
    choices = ProseView.line(parent, "sizes.by", site);
    SashForm split = Widgets.filling(Widgets.split(parent, SWT.VERTICAL));
    treemap = new PictureView(split, "sizes.treemap", site);
    table = new TableView(split, "sizes.groups", site);
    site.keep(split, "sizes", 58, 42);
    treemap.onClick(this::follow);
    table.onOpen(row -> follow(targetOf(row.cells().get(0).text(), row.ref())));
    table
        .control()
        .addListener(
            SWT.KeyDown,
            event -> {
              if (event.keyCode == SWT.BS && !level.path().isEmpty()) {
                step(upTo(level.path().size() - 1));
              }
            });
  }

  Level level() {
    return level;
  }

  Control control() {
    return table.control();
  }

  private Ref targetOf(String group, Ref largest) {
    return largest.equals(Ref.NONE) || level.by().equals(RECORDS) || level.by().equals(STATE)
        ? largest
        : new FilterTerm(level.by(), group).toRecords();
  }

  private void follow(Ref target) {
    if (target instanceof Ref.ToListing rows) {
      step(level.into(FilterTerm.parse(rows.filter()).get(0)));
    } else {
      site.reveal(target);
    }
  }

  private void step(Level next) {
    site.navigation().remember();
    show(next);
    table.control().setFocus();
  }

  private Level upTo(int depth) {
    return new Level(level.path().subList(0, depth), level.path().get(depth).name());
  }

  void show(Level wanted) {
    Excerpt excerpt = site.excerpt().withoutDerived();
    List<Dimension> dimensions =
        Presentation.dimensionsOf(site.services().extensions(), excerpt.logs());
    Map<String, String> offered = offered(excerpt, dimensions, wanted);
    level =
        new Level(
            wanted.path(),
            offered.containsKey(wanted.by())
                ? wanted.by()
                : offered.keySet().stream().findFirst().orElse(""));
    choices.show(linksOf(offered));
    if (offered.isEmpty()) {
      explain(
          site.analyzed().isEmpty()
              ? "Open an input to see where its bytes went."
              : "The inputs hold no log and no state.");
      return;
    }
    Case opened = site.analyzed().orElseThrow().opened();
    Level shown = level;
    table.explain("Reading…");
    site.tasks()
        .run(
            this,
            progress -> {
              progress.begin("Adding up the bytes");
              Search search = Search.parse(shown.filter(), excerpt, dimensions);
              return shown.by().equals(STATE)
                  ? SizeTiles.familiesOf(opened)
                  : dimensions.stream()
                      .filter(one -> one.id().equals(shown.by()))
                      .findFirst()
                      .map(
                          dimension ->
                              ByteShares.of(opened, excerpt.logs(), search, dimension, progress))
                      .orElseGet(() -> ByteShares.ofRecords(excerpt.logs(), search, progress));
            },
            shares -> show(shares, requireNonNull(offered.get(shown.by()))),
            this::explain);
  }

  /** The titles of what a level can be divided by, by their ids. */
  private Map<String, String> offered(Excerpt excerpt, List<Dimension> dimensions, Level wanted) {
    Map<String, String> offered = new LinkedHashMap<>();
    if (!excerpt.logs().isEmpty()) {
      dimensions.stream()
          .filter(one -> wanted.path().stream().noneMatch(term -> term.name().equals(one.id())))
          .forEach(one -> offered.put(one.id(), one.title()));
      offered.put(RECORDS, "Record");
    }
    if (wanted.path().isEmpty()
        && site.analyzed()
            .filter(analyzed -> !analyzed.opened().newestStores().isEmpty())
            .isPresent()) {
      offered.put(STATE, "Column family");
    }
    return offered;
  }

  private Prose linksOf(Map<String, String> offered) {
    var links = new Prose();
    for (int depth = 0; depth < level.path().size(); depth++) {
      Level above = upTo(depth);
      links
          .link(
              depth == 0 ? "All records" : Words.shortened(level.path().get(depth - 1).value(), 40),
              () -> step(above))
          .add("  ›  ", Prose.Look.QUIET);
    }
    if (!level.path().isEmpty()) {
      links
          .add(
              Words.shortened(level.path().get(level.path().size() - 1).value(), 60) + "     ",
              Prose.Look.BOLD)
          .link(
              "List its records",
              () -> site.reveal(new Ref.ToListing(Ref.ToListing.RECORDS, level.filter(), "bytes")))
          .line();
    }
    links.add(offered.isEmpty() ? "" : "By", Prose.Look.QUIET);
    offered.forEach(
        (id, title) -> {
          String unbroken = title.replace(' ', '\u00a0');
          links.add("   ");
          if (id.equals(level.by())) {
            links.add(unbroken, Prose.Look.BOLD);
          } else {
            links.link(unbroken, () -> step(new Level(level.path(), id)));
          }
        });
    return links;
  }

  private void explain(String text) {
    treemap.explain(text);
    table.explain("");
    site.inspect(Inspected.NOTHING);
  }

  private void show(ByteShares shares, String title) {
    if (shares.groups() == 0) {
      explain(
          ListingPane.whyEmpty(
              "", site.excerpt(), "No record here has a " + title.toLowerCase(Locale.ROOT) + "."));
      return;
    }
    boolean isState = level.by().equals(STATE);
    treemap.show(
        new Treemap(
            "sizes",
            "",
            shares.tiles(
                shares.coloured(),
                isState ? "key" : "record",
                share -> targetOf(share.name(), share.largest()))));
    TableOf<ByteShares.Share> columns =
        new TableOf<ByteShares.Share>("sizes-by-" + level.by(), "")
            .text("name", title, ByteShares.Share::name)
            .bytes("bytes", "Size", ByteShares.Share::bytes)
            .summed()
            .share("share", "Share", share -> (double) share.bytes() / shares.bytes())
            .leadingTo(ByteShares.Share::largest);
    if (!level.by().equals(RECORDS)) {
      columns.count("count", isState ? "Keys" : "Records", ByteShares.Share::records);
    }
    if (!level.by().equals(RECORDS) && !isState) {
      columns.bytes("largestBytes", "Largest record", ByteShares.Share::largestBytes);
    }
    long rest = shares.bytes() - shares.largest().stream().mapToLong(ByteShares.Share::bytes).sum();
    Table groups = columns.of(shares.largest());
    table.show(
        rest == 0
            ? groups
            : groups.withRows(
                Stream.concat(groups.rows().stream(), Stream.of(restOf(groups, shares, rest)))
                    .toList()));
    table.select(row -> true);
  }

  /** Without this row the total would leave out the groups that are not listed. */
  private static Table.Row restOf(Table groups, ByteShares shares, long bytes) {
    return new Table.Row(
        Stream.concat(
                Stream.<Value>of(
                    new Value.Text(
                        Words.number(shares.groups() - shares.largest().size()) + " smaller ones"),
                    new Value.Whole(bytes),
                    new Value.Decimal((double) bytes / shares.bytes())),
                Stream.generate(Value::nil))
            .limit(groups.headings().size())
            .toList(),
        Ref.NONE);
  }
}
