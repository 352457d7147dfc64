package dev.batchscope.ui.view.sizes;

import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.browse.ByteShares;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Treemap;
import java.util.Comparator;
import java.util.List;

/** Tiles that the summary and the view of the sizes share. */
public final class SizeTiles {
  private SizeTiles() {}

  public static Treemap.Tile group(String label, List<Treemap.Tile> parts) {
    return new Treemap.Tile(
        label,
        parts.stream().mapToLong(Treemap.Tile::bytes).sum(),
        "",
        Treemap.GREY,
        Ref.NONE,
        parts);
  }

  /** The column families of all newest stores. Each leads to the store in which it is largest. */
  static ByteShares familiesOf(Case opened) {
    List<ByteShares.Share> all =
        Listings.familiesOf(opened.newestStores()).stream()
            .filter(one -> one.family().isState())
            .collect(
                toMap(
                    one -> one.family().name(),
                    one ->
                        new ByteShares.Share(
                            one.family().name(),
                            one.family().keys(),
                            one.family().bytes(),
                            one.family().bytes(),
                            new Ref.ToFamily(one.store().name(), one.family().name())),
                    (one, other) ->
                        new ByteShares.Share(
                            one.name(),
                            one.records() + other.records(),
                            one.bytes() + other.bytes(),
                            Math.max(one.largestBytes(), other.largestBytes()),
                            one.largestBytes() >= other.largestBytes()
                                ? one.largest()
                                : other.largest())))
            .values()
            .stream()
            .sorted(
                Comparator.comparingLong((ByteShares.Share share) -> -share.bytes())
                    .thenComparing(ByteShares.Share::name))
            .toList();
    return new ByteShares(
        all.stream().limit(ByteShares.MAX_LISTED).toList(),
        all.size(),
        all.stream().mapToLong(ByteShares.Share::bytes).sum());
  }

  public static List<Treemap.Tile> ofState(Case opened, boolean inColour) {
    ByteShares families = familiesOf(opened);
    return families.tiles(
        inColour ? families.coloured() : List.of(), "key", ByteShares.Share::largest);
  }
}
