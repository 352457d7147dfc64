package dev.batchscope.ui.view.inputs;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The files and folders of the case, what was read from them, and what was not. */
public final class InputsPart implements Destination {
  private final ViewSite site;
  private final CardList<Path> inputs;
  private final ResultTabs tabs;

  private record Item(String name, String kind, String holds, Ref ref) {}

  @Inject
  public InputsPart(ViewSite site) {
    this.site = site;
    WorkbenchModel workbench = site.workbench();
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    Composite top = Widgets.grid(split, 1, 0);
    inputs = new CardList<>(top, "inputs", site);
    Composite buttons = Widgets.wide(Widgets.row(top));
    Widgets.iconButton(
        buttons,
        "inputs.file",
        "file",
        "Add File…",
        () -> workbench.actions().add(workbench.prompts().files()));
    Widgets.iconButton(
        buttons,
        "inputs.folder",
        "folder",
        "Add Folder…",
        () -> workbench.actions().add(workbench.prompts().folder().stream().toList()));
    Widgets.button(
            buttons,
            "inputs.remove",
            "Remove from Case",
            () -> inputs.selection().ifPresent(workbench.actions()::remove))
        .setToolTipText("The file itself stays as it is");
    tabs = new ResultTabs(split, "inputs", site);
    site.keep(split, "inputs", 28, 72);
    site.followCase(this::refresh);
  }

  private void refresh() {
    inputs.show(
        site.workbench().openCase().setup().inputs(),
        path -> Card.of(Files.isDirectory(path) ? "folder" : "file", path.toString(), ""),
        site.analyzed().isPresent()
            ? "This is the demo, whose data is synthetic."
            : "No case is open.");
    inputs.select(path -> true);
    tabs.show(
        site.analyzed().stream()
            .flatMap(
                analyzed ->
                    Stream.concat(
                        Stream.of(sourcesOf(analyzed.opened())),
                        Stream.of("unread", "skipped", "facts", "disk")
                            .flatMap(id -> analyzed.result().table(id).stream())))
            .toList());
  }

  private static Table sourcesOf(Case opened) {
    Set<Log> counted = Set.copyOf(opened.logs());
    return new TableOf<Item>("sources", "What was read")
        .text("name", "Name", Item::name)
        .text("kind", "Kind", Item::kind)
        .text("holds", "Holds", Item::holds)
        .leadingTo(Item::ref)
        .of(
            Stream.of(
                    opened.allLogs().stream()
                        .map(
                            log ->
                                new Item(
                                    log.name(),
                                    counted.contains(log) ? "log" : "further copy of a log",
                                    Words.count(log.records().count(), "record")
                                        + " in "
                                        + Words.count(log.batches().count(), "batch"),
                                    Ref.to(log, 0))),
                    opened.stores().stream()
                        .map(
                            store ->
                                new Item(
                                    store.name(),
                                    store.kind(),
                                    Words.count(store.total(Store.Family::keys), "key"),
                                    new Ref.ToFamily(store.name(), ""))),
                    opened.dumps().stream()
                        .map(
                            dump ->
                                new Item(
                                    dump.name(), "dump", "the answer of " + dump.node(), Ref.NONE)),
                    opened.textLogs().stream()
                        .map(
                            log ->
                                new Item(
                                    log.name(),
                                    "application log",
                                    Words.count(log.lines().count(), "entry"),
                                    new Ref.ToLine(log.name(), 0, log.lines().line(0)))),
                    opened.sources(Configured.class).stream()
                        .flatMap(
                            configuration ->
                                configuration.files().stream()
                                    .map(
                                        file ->
                                            new Item(
                                                file,
                                                "configuration",
                                                Words.count(
                                                    configuration.settings().stream()
                                                        .filter(
                                                            setting -> setting.file().equals(file))
                                                        .count(),
                                                    "known setting"),
                                                new Ref.ToSetting("", file, 0)))))
                .flatMap(items -> items)
                .toList());
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.At at && at.ref() instanceof Ref.ToFile) {
      site.workbench().openCase().confirm("That is in the file " + Cells.place(at.ref()) + ".");
    }
  }

  @Focus
  void focus() {
    inputs.control().setFocus();
  }
}
