package dev.batchscope.ui.view;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Numbering;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.Search;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.widget.grid.LongListing;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * The records or the batches of the chosen logs, as a listing.
 *
 * @param ownOf the row or the batch that a target stands for in a log, or -1 when it lies in
 *     another
 */
public record LogItems(
    Extensions extensions,
    String id,
    String title,
    ToLongFunction<Log> count,
    BiFunction<Log, Options, TableOf<Long>> columns,
    Matches matches,
    ToLongBiFunction<Log, Ref> ownOf)
    implements ListingPane.Source {
  /** Finds the items that a search asks for. */
  public interface Matches {
    LongStream in(Search search, Log log, Progress progress);
  }

  public static LogItems records(Extensions extensions) {
    return new LogItems(
        extensions,
        Ref.ToListing.RECORDS,
        "Records",
        log -> log.records().count(),
        (log, options) -> Presentation.of(extensions, log.system()).records(log),
        Search::rows,
        (log, ref) ->
            ref instanceof Ref.ToRecord record && record.log().equals(log.name())
                ? Math.max(0, log.records().rowAtOrBefore(record.position()))
                : -1);
  }

  public static LogItems batches(Extensions extensions) {
    return new LogItems(
        extensions,
        Ref.ToListing.BATCHES,
        "Batches",
        log -> log.batches().count(),
        (log, options) ->
            Listings.batchesInDetail(log, extensions.profileOf(log), options.limitOf(log)),
        Search::batches,
        (log, ref) ->
            ref instanceof Ref.ToBatch batch && batch.log().equals(log.name())
                ? batch.batch()
                : -1);
  }

  @Override
  public LongListing.Wanted find(
      Analyzed analyzed, Excerpt excerpt, String filter, Ref target, Progress progress) {
    var numbers = new Numbering(excerpt.logs(), count);
    Search search =
        Search.parse(filter, excerpt, Presentation.dimensionsOf(extensions, excerpt.logs()));
    Optional<Function<Progress, LongStream>> matching =
        filter.isEmpty() && excerpt.times().equals(Range.ALL)
            ? Optional.empty()
            : Optional.of(filtering -> numbers.select(log -> matches.in(search, log, filtering)));
    return new LongListing.Wanted(
        new LongListing.Items(
            analyzed.opened(),
            id,
            title,
            numbers.count(),
            () -> numbers.columns(id, log -> columns.apply(log, analyzed.options())),
            matching,
            ListingPane.whyEmpty(
                filter,
                excerpt,
                excerpt.logs().isEmpty()
                    ? "The inputs hold no log. Ask for the log segments."
                    : "There are no " + id + " here.")),
        excerpt.logs().stream()
            .filter(log -> ownOf.applyAsLong(log, target) >= 0)
            .mapToLong(log -> numbers.numberOf(log, ownOf.applyAsLong(log, target)))
            .findFirst()
            .orElse(-1));
  }

  /** Lets a pane say which terms its filter takes, and start anew with each case. */
  public static void follow(ViewSite site, ListingPane pane, Runnable refreshed) {
    pane.filter.setMessage("Filter: a type or intent, key:N, size:1KiB.., text:word");
    pane.follow(
        () -> {
          pane.filter.setToolTipText(
              Search.help(
                  Presentation.dimensionsOf(site.services().extensions(), site.excerpt().logs())));
          refreshed.run();
        });
  }
}
