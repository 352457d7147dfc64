package dev.batchscope.zeebe.model.history;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.DeploymentResourceValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceCreationValue;
import dev.batchscope.zeebe.model.fields.ProcessValue;
import dev.batchscope.zeebe.model.fields.Tenants;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The versions of processes, decisions, forms and resources that a partition had before a record.
 */
public final class Definitions {

  /** A version of something that was deployed before. */
  public record Known(long version, long key, Value checksum) {}

  /** What was deployed earlier for one tenant. */
  public interface Earlier {
    Earlier NONE = (type, id) -> Optional.empty();

    Optional<Known> latest(DefinitionType type, String id);
  }

  private record Name(String tenant, String id) {}

  private final StateAtPosition history;

  /** By the row that created each version. Those that only the state has come before row 0. */
  private final Map<DefinitionType, Map<Name, NavigableMap<Long, Known>>> byType = new HashMap<>();

  public Definitions(StateAtPosition history) {
    this.history = history;
  }

  /** The checksum that the broker computes for a value that holds a file. */
  public static Value checksum(Value file) {
    return new Value.Binary(ByteBuffer.wrap(DigestUtils.md5(content(file))));
  }

  /** The bytes of the file that a value holds. There are none when an export has left it out. */
  public static byte[] content(Value file) {
    return DeploymentResourceValue.RESOURCE.find(file).orElse(Value.nil())
            instanceof Value.Binary binary
        ? binary.toArray()
        : new byte[0];
  }

  /** What had been deployed for a command's tenant before its row. */
  public Earlier before(Value command, long row) {
    return (type, id) -> newestFirst(type, new Name(tenantOf(command), id), row).findFirst();
  }

  /** The process that a creation command asks for, by id and version or else by key. */
  public Optional<Definition> process(Value command, long row) {
    String id = ProcessInstanceCreationValue.BPMN_PROCESS_ID.find(command).orElse("");
    long version = ProcessInstanceCreationValue.VERSION.find(command).orElse(-1L);
    long key = ProcessInstanceCreationValue.PROCESS_DEFINITION_KEY.find(command).orElse(-1L);
    Stream<Name> names =
        id.isEmpty()
            ? versionsOf(DefinitionType.PROCESS).keySet().stream()
            : Stream.of(new Name(tenantOf(command), id));
    return names
        .flatMap(
            name ->
                newestFirst(DefinitionType.PROCESS, name, row)
                    .map(known -> new Definition(name.id(), known.version(), known.key())))
        .filter(one -> id.isEmpty() ? one.key() == key : version < 1 || one.version() == version)
        .findFirst();
  }

  private Stream<Known> newestFirst(DefinitionType type, Name name, long before) {
    return versionsOf(type)
        .getOrDefault(name, Collections.emptyNavigableMap())
        .subMap(history.isWholeBefore(before) ? 0 : Long.MIN_VALUE, true, before, false)
        .descendingMap()
        .values()
        .stream();
  }

  private Map<Name, NavigableMap<Long, Known>> versionsOf(DefinitionType type) {
    return byType.computeIfAbsent(type, this::read);
  }

  private Map<Name, NavigableMap<Long, Known>> read(DefinitionType type) {
    Map<Name, NavigableMap<Long, Known>> all = new HashMap<>();
    Function<Value, Map<Long, Known>> versions =
        value ->
            all.computeIfAbsent(
                new Name(tenantOf(value), type.id().find(value).orElse("")),
                unused -> new TreeMap<>());
    LongSet logged = new LongOpenHashSet();
    history
        .events(type.created(), Long.MAX_VALUE)
        .forEach(
            row -> {
              Value value = history.valueOf(row);
              logged.add(history.records.key(row));
              versions.apply(value).put(row, known(type, value, history.records.key(row)));
            });
    if (!history.isWholeBefore(history.records.count() - 1)) {
      history.forEachStored(
          type.family(),
          row -> {
            Value value = row.storedValue();
            long key = type.storedKey().find(value).orElse(-1L);
            if (!logged.contains(key)) {
              Known known = known(type, value, key);
              versions.apply(value).put(Long.MIN_VALUE / 2 + known.version(), known);
            }
          });
    }
    return all;
  }

  private static Known known(DefinitionType type, Value value, long key) {
    // A copy, since the checksum's buffer holds the whole record.
    Value checksum =
        ProcessValue.CHECKSUM.find(value).orElse(Value.nil()) instanceof Value.Binary given
            ? new Value.Binary(ByteBuffer.wrap(given.toArray()))
            : checksum(value);
    return new Known(type.version().find(value).orElse(-1L), key, checksum);
  }

  /** Every value type names its tenant alike. A client's command may leave it empty. */
  static String tenantOf(Value value) {
    String tenant = ProcessValue.TENANT_ID.in(value);
    return tenant.isEmpty() ? Tenants.DEFAULT : tenant;
  }
}
