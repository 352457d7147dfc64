package dev.batchscope.ui.view.records;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ListingPane;
import dev.batchscope.ui.view.LogItems;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;

/** Every record of the chosen logs, in its system's own columns. */
public final class RecordsPart implements Destination {
  private final ListingPane records;

  @Inject
  public RecordsPart(ViewSite site) {
    records =
        new ListingPane(
            site.page(), "records", site, LogItems.records(site.services().extensions()));
    LogItems.follow(site, records, () -> {});
    records
        .table()
        .onOpen(
            row ->
                site.analyzed()
                    .ifPresent(
                        analyzed -> {
                          var record = (Ref.ToRecord) row.ref();
                          Log log = analyzed.opened().log(record.log());
                          site.reveal(
                              new Ref.ToBatch(
                                  log.name(),
                                  log.batches().ofRow(log.records().rowOf(record.position()))));
                        }));
  }

  @Override
  public void go(Place place) {
    records.go(place);
  }

  @Override
  public Place place() {
    return records.place();
  }

  @Override
  public boolean focusFilter() {
    return records.focusFilter();
  }

  @Focus
  void focus() {
    records.table().control().setFocus();
  }
}
