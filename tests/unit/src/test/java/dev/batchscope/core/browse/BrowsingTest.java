package dev.batchscope.core.browse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BrowsingTest {
  @Property(tries = 12, seed = "71")
  void aSelectionIsTheFilteredRowsInTheOrderOfAColumn(
      @ForAll @IntRange(max = 10) int column, @ForAll boolean descending) {
    try (Case opened = Product.open(Samples.of("healthy"))) {
      Log log = opened.logs().get(0);
      TableOf<Long> columns = Listings.records(log);
      String id = columns.headings().get(column).id();
      Search search =
          Search.parse("event size:250..", new Excerpt(List.of(log), Range.ALL), List.of());
      Comparator<Long> ascending =
          Comparator.comparing(
              columns.cell(id), Comparator.comparingLong(Value::number).thenComparing(Value::text));
      List<Long> expected =
          LongStream.range(0, log.records().count())
              .filter(
                  row ->
                      log.records().kind(row).role().equals("EVENT")
                          && log.records().bytes(row) >= 250)
              .boxed()
              .sorted(descending ? ascending.reversed() : ascending)
              .toList();
      try (RowSelection selection =
          RowSelection.of(
              opened,
              () -> search.rows(log, new Progress()),
              columns,
              new RowSelection.Order(id, descending),
              new Progress())) {
        assertEquals(expected, selection.items(0, Long.MAX_VALUE).boxed().toList());
        assertEquals(7, selection.placeOf(expected.get(7)));
      }
    }
  }

  @Test
  void anAnatomyAddsUpAndGivesCopiesOneIdentity() {
    try (Case opened = Product.open(Samples.of("near-limit"))) {
      Log log = opened.logs().get(0);
      long largest =
          Top.rows(log.batches().count(), 1, log.batches()::charged, new Progress()).get(0);
      Anatomy.Bar bar = Anatomies.of(log, largest, log.defaultLimit()).bars().get(0);
      assertEquals(
          bar.chargedBytes() - 8, bar.blocks().stream().mapToLong(Anatomy.Block::bytes).sum());
      assertEquals(
          List.of("resource 'claims.bpmn' 2 3800000"),
          Anatomy.Piece.merged(bar.blocks().stream().flatMap(block -> block.payloads().stream()))
              .stream()
              .map(piece -> piece.label() + " " + piece.copies() + " " + piece.bytes())
              .toList());
    }
  }

  @Test
  void theTimelineHoldsEveryByteAndShowsALeaderChange() {
    Path data =
        Script.data(
            "8.5.4",
            1,
            script -> {
              script.traffic(1, 0, 5000, 100);
              script.cluster().after(2050, script.cluster().partition(1)::changeLeader);
            });
    try (Case opened = Product.open(data)) {
      Log log = opened.logs().get(0);
      Span extent = Excerpt.whole(opened).extent(opened).orElseThrow();
      Excerpt all = Excerpt.whole(opened).within(new Range(extent.from(), extent.to()));
      List<Track> lanes = Product.SERVICES.tracks(opened, all, Options.DEFAULTS, new Progress());
      var activity = new StackedActivity(all, Dimension.TYPE, List.of("JOB_BATCH"), new Progress());
      ToDoubleFunction<Chart> sum =
          chart ->
              chart.series().stream()
                  .flatMap(one -> one.points().stream())
                  .mapToDouble(Chart.Point::y)
                  .sum();
      assertEquals(
          LongStream.range(0, log.records().count()).map(log.records()::bytes).sum(),
          sum.applyAsDouble(activity.byBytes()));
      assertEquals(log.records().count(), sum.applyAsDouble(activity.byCount()));
      assertEquals(51, lanes.get(1).chart().series().get(0).points().size());
      assertEquals(1, lanes.get(2).chart().flags().size());
    }
  }

  @Test
  void rowsAreFoundAtTheirPlaceAlsoFromABookmark() {
    try (Case opened =
        Product.open(RealData.path("kafka/streams/state/parcels-app/0_0/rocksdb/history"))) {
      var finder =
          new RowFinder(
              Listings.familiesOf(opened.stores()).stream()
                  .filter(one -> one.family().keys() == 663)
                  .findFirst()
                  .orElseThrow(),
              "");
      try (Stream<StoreRow> all = finder.from(0, new Progress())) {
        List<String> keys = all.map(StoreRow::keyText).toList();
        try (Stream<StoreRow> later = finder.from(610, new Progress())) {
          assertEquals(keys.subList(610, 663), later.map(StoreRow::keyText).toList());
        }
      }
    }
  }

  @Test
  void aTermThatIsGivenTwiceIsRefusedRatherThanDropped() {
    try (Case opened = Product.open(Samples.of("healthy"))) {
      assertThrows(
          InputException.class,
          () -> Search.parse("text:a text:b", Excerpt.whole(opened), List.of()));
    }
  }
}
