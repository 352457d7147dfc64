package dev.batchscope.ui.view.inspector;

import dev.batchscope.core.result.Ref;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Text;

/** What the user has pinned, and their notes. Both are saved with the case. */
public final class NotesPart {
  private final Text notes;

  @Inject
  public NotesPart(ViewSite site) {
    OpenCase model = site.workbench().openCase();
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    var pins = new CardList<Ref>(split, "pins", site);
    pins.onOpen(site::reveal);
    pins.control()
        .addListener(
            SWT.KeyDown,
            event ->
                pins.selection()
                    .filter(unused -> event.keyCode == SWT.DEL)
                    .ifPresent(model::togglePin));
    notes =
        Widgets.named(new Text(split, SWT.MULTI | SWT.WRAP | SWT.BORDER | SWT.V_SCROLL), "notes");
    notes.setToolTipText("Your notes. They are saved with the case, and are in no report.");
    notes.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
    site.keep(split, "notes", 35, 65);
    Widgets.watch(
        split,
        model.pinsChanged,
        () ->
            pins.show(
                model.setup().pins(),
                pin -> Card.of("pin", Cells.place(pin), ""),
                "Edit > Pin keeps the selected finding, record, batch or key here. Your notes go below."));
    Widgets.watch(
        split,
        model.changed,
        () -> {
          notes.setText(model.setup().notes());
          notes.setEnabled(model.current().isPresent());
        });
    notes.addListener(SWT.Modify, event -> model.setNotes(notes.getText()));
  }

  @Focus
  void focus() {
    notes.setFocus();
  }
}
