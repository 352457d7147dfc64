package dev.batchscope.ui.view.summary;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.ui.model.CaseActions;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** What the window shows while no case is open. */
final class Welcome {
  /** More would not fit on a small screen. */
  private static final int MAX_RECENT = 6;

  private final ViewSite site;
  private final Composite area;
  private final Button first;
  private final Composite recent;

  Welcome(Composite parent, ViewSite site) {
    this.site = site;
    CaseActions actions = site.workbench().actions();
    area = Widgets.filling(Widgets.grid(parent, 1, 32));
    ((GridLayout) area.getLayout()).verticalSpacing = 12;
    Composite masthead = Widgets.grid(area, 2, 0);
    new Label(masthead, SWT.NONE).setImage(Widgets.icon(area, "batchscope"));
    Widgets.label(masthead, "", "Batchscope").setFont(Widgets.largerFont(area, 14));
    Widgets.wide(
        Widgets.named(
            Widgets.label(
                area,
                "",
                "Where did the bytes go, what is wrong, and what would a change do? Batchscope reads the data of "
                    + Words.listed(
                            site.services().systems().stream()
                                .sorted(Comparator.reverseOrder())
                                .map(StringUtils::capitalize)
                                .toList(),
                            Integer.MAX_VALUE)
                        .replaceFirst(", (?=[^,]*$)", " and ")
                    + ".\n\nOpen a data directory, a segment, a snapshot, a dump or an archive of them, or drop it on this window.\nBatchscope only reads: it changes no input, and nothing leaves this machine."),
            "welcome.text"));
    Composite buttons = Widgets.wide(Widgets.row(area));
    first = Widgets.iconButton(buttons, "welcome.file", "file", "Open File…", actions::openFiles);
    Widgets.iconButton(buttons, "welcome.folder", "folder", "Open Folder…", actions::openFolder);
    Widgets.iconButton(buttons, "welcome.demo", "demo", "Try the Demo", actions::openDemo);
    Widgets.heading(area, "No data yet?");
    Composite others = Widgets.wide(Widgets.row(area));
    Widgets.iconButton(
            others,
            "welcome.fit",
            View.FIT.id(),
            "Will it fit?",
            () -> site.navigation().show(View.FIT))
        .setToolTipText("Checks a file or explains a size error, with no log");
    Widgets.iconButton(
        others,
        "welcome.ask",
        View.MANUAL.id(),
        "What to ask the customer for",
        () -> site.navigation().go(View.MANUAL, new Place.Page("getting-data", "")));
    Widgets.heading(area, "Recent cases");
    recent = Widgets.wide(Widgets.grid(area, 2, 0));
  }

  void show(boolean visible) {
    Widgets.show(area, visible);
    Stream.of(recent.getChildren()).forEach(Control::dispose);
    List<List<String>> all =
        site.workbench().preferences().recent().stream().limit(visible ? MAX_RECENT : 0).toList();
    if (all.isEmpty()) {
      Widgets.label(
          recent, "quiet", "None yet. The demo is a synthetic case with something to find.");
    }
    for (int place = 0; place < all.size(); place++) {
      List<Path> paths = all.get(place).stream().map(Path::of).toList();
      String names =
          paths.stream().map(path -> String.valueOf(path.getFileName())).collect(joining(", "));
      GridDataFactory.fillDefaults()
          .applyTo(
              Widgets.button(
                  recent,
                  "welcome.recent" + place,
                  Widgets.literal(Words.shortened(names, 50)),
                  () -> site.workbench().actions().open(paths)));
      Widgets.wide(Widgets.label(recent, "quiet", String.valueOf(paths.get(0).getParent())));
    }
    recent.requestLayout();
  }

  void focus() {
    first.setFocus();
  }
}
