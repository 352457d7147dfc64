package dev.batchscope.ui.view.batches;

import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ListingPane;
import dev.batchscope.ui.view.LogItems;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.LongListing;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.stream.LongStream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/**
 * The batches of the chosen logs, with the selected one drawn against the limit and listed record
 * by record.
 */
public final class BatchesPart implements Destination {
  private final ViewSite site;
  private final ListingPane batches;
  private final PictureView anatomy;
  private final LongListing records;

  @Inject
  public BatchesPart(ViewSite site) {
    this.site = site;
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    batches =
        new ListingPane(split, "batches", site, LogItems.batches(site.services().extensions()));
    anatomy = new PictureView(split, "batches.anatomy", site);
    Composite below = Widgets.grid(split, 1, 0);
    records =
        new LongListing(below, "batch.records", Widgets.wide(Widgets.heading(below, "")), site);
    site.keep(split, "batches", 45, 27, 28);
    batches.table().onSelect(row -> showBatch((Ref.ToBatch) row.ref()));
    batches.table().onOpen(row -> records.table().control().setFocus());
    LogItems.follow(
        site,
        batches,
        () -> {
          site.tasks().cancel(this);
          anatomy.explain("Select a batch to see it against the limit.");
          records.explain("");
        });
  }

  private void showBatch(Ref.ToBatch selected) {
    Analyzed analyzed = site.analyzed().orElseThrow();
    Log log = analyzed.opened().log(selected.log());
    long batch = selected.batch();
    Presentation presentation = Presentation.of(site.services().extensions(), log.system());
    site.tasks()
        .run(
            this,
            progress -> Anatomies.of(log, batch, analyzed.options().limitOf(log)),
            anatomy::show,
            anatomy::explain);
    records.show(
        progress -> {
          long first = log.batches().firstRow(batch);
          long end = log.batches().endRow(batch);
          return new LongListing.Wanted(
              new LongListing.Items(
                  analyzed.opened(),
                  Ref.ToListing.RECORDS,
                  "Records of batch " + (batch + 1),
                  end - first,
                  () -> presentation.records(log),
                  Optional.of(listing -> LongStream.range(first, end)),
                  "This batch holds no record any more."),
              -1);
        },
        () -> {});
  }

  @Override
  public void go(Place place) {
    batches.go(place);
  }

  @Override
  public Place place() {
    return batches.place();
  }

  @Override
  public boolean focusFilter() {
    return batches.focusFilter();
  }

  @Focus
  void focus() {
    batches.table().control().setFocus();
  }
}
