package dev.batchscope.core.browse;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.ObjLongConsumer;

/**
 * A way of grouping records, such as by process. It is a term of the filter too.
 *
 * @param id the name of the term
 * @param reader gives the reader of a log, which is for one thread
 */
public record Dimension(String id, String title, Function<Log, Reader> reader) {
  public static final Dimension LOG = of("log", "Log", log -> row -> log.name());
  public static final Dimension TYPE = ofKinds("type", "Type", Kind::type);
  public static final Dimension KIND = ofKinds("kind", "Type and intent", Kind::title);

  /** Tells the groups of a record. */
  public interface Reader {
    /**
     * Passes on each group that the record belongs to, with the bytes that it adds to that group.
     */
    void read(long row, ObjLongConsumer<String> groups);
  }

  /** A dimension in which a whole record belongs to one group, or with an empty name to none. */
  public static Dimension of(String id, String title, Function<Log, LongFunction<String>> names) {
    return new Dimension(
        id,
        title,
        log -> {
          Records records = log.records();
          LongFunction<String> nameOf = names.apply(log);
          return (row, groups) -> {
            String name = nameOf.apply(row);
            if (!name.isEmpty()) {
              groups.accept(name, records.bytes(row));
            }
          };
        });
  }

  private static Dimension ofKinds(String id, String title, Function<Kind, String> name) {
    return of(
        id,
        title,
        log -> {
          Records records = log.records();
          List<String> names = records.kinds().stream().map(name).toList();
          return row -> names.get(records.kindId(row));
        });
  }

  /** The same dimension, in which the records of other systems belong to no group. */
  public Dimension onlyOf(String system) {
    return new Dimension(
        id, title, log -> log.system().equals(system) ? reader.apply(log) : (row, groups) -> {});
  }

  /** Tells the rows that belong to a group. For one thread. */
  public LongPredicate members(Log log, String group) {
    Reader own = reader.apply(log);
    var found = new boolean[1];
    ObjLongConsumer<String> compare = (name, bytes) -> found[0] |= name.equals(group);
    return row -> {
      found[0] = false;
      own.read(row, compare);
      return found[0];
    };
  }
}
