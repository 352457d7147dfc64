package dev.batchscope.core.browse;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Treemap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What takes the bytes of some records, by the groups of one dimension or record by record.
 *
 * @param largest the groups with the most bytes, the largest first
 * @param groups how many there are in all
 * @param bytes those of all groups together
 */
public record ByteShares(List<Share> largest, long groups, long bytes) {
  public static final int MAX_LISTED = 200;
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  /** One group, with its largest record. */
  public record Share(String name, long records, long bytes, long largestBytes, Ref largest) {}

  private static final class Tally {
    String name = "";
    long records;
    long lastRow = -1;
    long largestBytes = -1;
    Ref largest = Ref.NONE;
  }

  /** The first pass ranks the groups in bounded memory, and the second describes the largest. */
  public static ByteShares of(
      Case opened, List<Log> logs, Search search, Dimension dimension, Progress progress) {
    var top = new Top<KeyTotals.Total>(MAX_LISTED);
    var all = new LongSummaryStatistics();
    try (var totals = new KeyTotals(opened, progress)) {
      for (Log log : logs) {
        Dimension.Reader reader = dimension.reader().apply(log);
        ObjLongConsumer<String> add =
            (name, bytes) -> totals.add(HASHER.hashCharsToLong(name), 0, bytes);
        search.rows(log, progress).forEach(row -> reader.read(row, add));
      }
      totals.forEach(
          total -> {
            all.accept(total.bytes());
            top.offer(total.bytes(), total);
          });
    }
    var tallies = new Long2ObjectOpenHashMap<Tally>();
    top.items().forEach(total -> tallies.put(total.key(), new Tally()));
    logs.forEach(log -> describe(log, search.rows(log, progress), dimension, tallies));
    return new ByteShares(
        top.items().stream()
            .map(
                total -> {
                  Tally tally = tallies.get(total.key());
                  return new Share(
                      tally.name, tally.records, total.bytes(), tally.largestBytes, tally.largest);
                })
            .toList(),
        all.getCount(),
        all.getSum());
  }

  private static void describe(
      Log log, LongStream rows, Dimension dimension, Long2ObjectMap<Tally> tallies) {
    Records records = log.records();
    Dimension.Reader reader = dimension.reader().apply(log);
    tallies.values().forEach(tally -> tally.lastRow = -1);
    rows.forEach(
        row ->
            reader.read(
                row,
                (name, bytes) -> {
                  Tally tally = tallies.get(HASHER.hashCharsToLong(name));
                  if (tally != null && tally.lastRow != row) {
                    tally.lastRow = row;
                    tally.records++;
                    if (records.bytes(row) > tally.largestBytes) {
                      tally.name = name;
                      tally.largestBytes = records.bytes(row);
                      tally.largest = Ref.to(log, records.position(row));
                    }
                  }
                }));
  }

  /** Each record is a group of its own. */
  public static ByteShares ofRecords(List<Log> logs, Search search, Progress progress) {
    var top = new Top<Share>(MAX_LISTED);
    var all = new LongSummaryStatistics();
    for (Log log : logs) {
      Records records = log.records();
      search
          .rows(log, progress)
          .forEach(
              row -> {
                long bytes = records.bytes(row);
                all.accept(bytes);
                if (top.accepts(bytes)) {
                  top.offer(
                      bytes,
                      new Share(
                          records.kind(row).title()
                              + " at "
                              + records.position(row)
                              + (logs.size() > 1 ? " of " + log.name() : ""),
                          1,
                          bytes,
                          bytes,
                          Ref.to(log, records.position(row))));
                }
              });
    }
    return new ByteShares(top.items(), all.getCount(), all.getSum());
  }

  /** The names of the groups that get a colour, in the order of the colours. */
  public List<String> coloured() {
    return Stream.concat(
            largest.stream().limit(2),
            largest.stream().sorted(Comparator.comparingLong(share -> -share.records())))
        .map(Share::name)
        .distinct()
        .limit(StackedActivity.MAX_GROUPS)
        .toList();
  }

  /** A tile for each listed group, and one for all others. */
  public List<Treemap.Tile> tiles(List<String> coloured, String noun, Function<Share, Ref> target) {
    long rest = bytes - largest.stream().mapToLong(Share::bytes).sum();
    return Stream.concat(
            largest.stream()
                .map(
                    share ->
                        new Treemap.Tile(
                            share.name(),
                            share.bytes(),
                            Words.count(share.records(), noun),
                            coloured.indexOf(share.name()),
                            target.apply(share),
                            List.of())),
            Stream.of(
                new Treemap.Tile(
                    Words.number(groups - largest.size()) + " smaller ones",
                    rest,
                    "",
                    Treemap.GREY,
                    Ref.NONE,
                    List.of())))
        .filter(tile -> tile.bytes() > 0)
        .sorted(Comparator.comparingLong(tile -> -tile.bytes()))
        .toList();
  }
}
