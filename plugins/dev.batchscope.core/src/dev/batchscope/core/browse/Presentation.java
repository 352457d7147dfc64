package dev.batchscope.core.browse;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Extensions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How the window lists and groups a system's records. Register it as a component. */
public interface Presentation {
  /** For a system that has registered none. */
  Presentation NEUTRAL = () -> "";

  /** As {@link Log#system} has it. */
  String system();

  /**
   * The columns of a log's records, whose items are rows. That of their own size is {@code bytes}.
   */
  default TableOf<Long> records(Log log) {
    return Listings.records(log);
  }

  /** The ways of grouping that the system adds to those of every log. */
  default List<Dimension> dimensions() {
    return List.of();
  }

  /** The ids of the dimensions whose names two captures share, and which are no content. */
  default Set<String> comparedDimensions() {
    return Set.of();
  }

  /** The id of the dimension that tells most at first sight. */
  default String usualDimension() {
    return Dimension.TYPE.id();
  }

  /** By their names, the fields whose numbers are dates, durations, or ids that name no entity. */
  default Map<String, Unit> fieldUnits() {
    return Map.of();
  }

  static Presentation of(Extensions extensions, String system) {
    return extensions.all(Presentation.class).stream()
        .filter(one -> one.system().equals(system))
        .findFirst()
        .orElse(NEUTRAL);
  }

  /** The dimensions of some logs, with the usual one first. */
  static List<Dimension> dimensionsOf(Extensions extensions, List<Log> logs) {
    List<Presentation> systems =
        logs.stream().map(Log::system).distinct().map(system -> of(extensions, system)).toList();
    String usual = systems.size() == 1 ? systems.get(0).usualDimension() : Dimension.LOG.id();
    return Stream.of(
            Stream.of(Dimension.TYPE, Dimension.KIND),
            systems.stream()
                .flatMap(one -> one.dimensions().stream().map(own -> own.onlyOf(one.system()))),
            Stream.of(Dimension.LOG))
        .flatMap(some -> some)
        .sorted(Comparator.comparing(one -> !one.id().equals(usual)))
        .toList();
  }
}
