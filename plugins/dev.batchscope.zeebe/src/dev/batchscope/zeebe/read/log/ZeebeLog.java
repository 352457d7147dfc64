package dev.batchscope.zeebe.read.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.input.JoinedIndex;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DamageSearch;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Stretch;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.read.journal.RaftConfiguration;
import dev.batchscope.zeebe.read.journal.Segment;
import dev.batchscope.zeebe.read.pack.PackDecoder;
import dev.batchscope.zeebe.read.pack.PayloadFinder;
import dev.batchscope.zeebe.read.record.Names;
import dev.batchscope.zeebe.read.record.RecordFrame;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Release;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** The log of one Zeebe partition. */
public final class ZeebeLog implements Log {
  public static final String SYSTEM = "zeebe";

  /** The partition group of every release before 8.10, and of the default physical tenant since. */
  public static final String DEFAULT_GROUP = "default";

  /** An index note that is not empty when an export does not say which release wrote it. */
  public static final String VERSION_ASSUMED = "versionAssumed";

  /** In a record that was rebuilt from an export, these are made up. */
  private static final Set<String> NOT_EXPORTED =
      Set.of(
          "requestId",
          "requestStreamId",
          "protocolVersion",
          "recordVersion",
          "authorization",
          "processed");

  private final String name;
  private final PartitionId partition;
  private final Index index;
  private final RecordStorage storage;
  private final List<Fact> fileFacts;
  private final Optional<RaftConfiguration> configuration;
  private final DamageSearch damageSearch;
  private final ColumnReader positions;
  private final ColumnReader locators;
  private final ColumnReader lengths;
  private volatile ClusterConfiguration settings = ClusterConfiguration.NONE;

  private ZeebeLog(
      String name,
      PartitionId partition,
      Index index,
      RecordStorage storage,
      List<Fact> fileFacts,
      Optional<RaftConfiguration> configuration,
      DamageSearch damageSearch) {
    this.name = name;
    this.partition = partition;
    this.index = index;
    this.storage = storage;
    this.fileFacts = fileFacts;
    this.configuration = configuration;
    this.damageSearch = damageSearch;
    positions = index.reader(Records.POSITION);
    locators = index.reader(Records.LOCATOR);
    lengths = index.reader(ZeebeRecords.LENGTH);
  }

  public static ZeebeLog fromSegments(
      String name,
      PartitionId partition,
      Index index,
      List<Segment> segments,
      List<Fact> raftFacts,
      Optional<RaftConfiguration> configuration,
      DamageSearch damageSearch) {
    return new ZeebeLog(
        name,
        partition,
        index,
        new RecordStorage.InSegments(segments, new SegmentReader()),
        Stream.concat(
                Stream.of(new Fact("Segments", Words.number(segments.size()))), raftFacts.stream())
            .toList(),
        configuration,
        damageSearch);
  }

  /**
   * A log whose index keeps the records that were rebuilt. {@code partition} is -1 when unknown.
   */
  public static ZeebeLog fromExport(
      String name, int partition, Index index, List<InputFile> files) {
    return new ZeebeLog(
        name,
        new PartitionId(DEFAULT_GROUP, partition),
        index,
        new RecordStorage.InIndex(index, files.stream().map(InputFile::name).toList()),
        List.of(new Fact("Sizes and batches", "Estimates, rebuilt from exported JSON")),
        Optional.empty(),
        DamageSearch.of(
            Damage.Type.PARTIAL_EXPORT, Damage.Type.MIXED_SOURCES, Damage.Type.BEYOND_LIMIT));
  }

  /** The stretches must be of Zeebe logs. Raft's files are those of the copy with the last one. */
  public static ZeebeLog joined(String name, List<Stretch> stretches, Intake intake) {
    var copies = new TreeMap<Long, ZeebeLog>();
    stretches.forEach(stretch -> copies.put(stretch.from(), (ZeebeLog) stretch.log()));
    ZeebeLog newest = requireNonNull(copies.lastEntry()).getValue();
    return new ZeebeLog(
        name,
        newest.partition,
        JoinedIndex.open(stretches, ZeebeRecords.LAYOUT, intake),
        new RecordStorage.InCopies(copies, copies.values().stream().allMatch(ZeebeLog::sizesExact)),
        List.of(
            new Fact(
                "Joined from",
                copies.values().stream().map(Log::name).distinct().collect(joining(", ")))),
        newest.configuration,
        DamageSearch.NONE);
  }

  @Override
  public List<String> files() {
    return storage.files();
  }

  @Override
  public String name() {
    return name;
  }

  /** Partition ids, keys and definitions mean something only within one group. */
  public String group() {
    return partition.group();
  }

  /** It is -1 when neither names nor content tell. */
  public int partition() {
    return partition.id();
  }

  @Override
  public Index index() {
    return index;
  }

  @Override
  public String system() {
    return SYSTEM;
  }

  @Override
  public String lineage() {
    return partition.toString();
  }

  @Override
  public String channel() {
    return SYSTEM + " " + group();
  }

  @Override
  public List<String> roles() {
    return List.of(Names.EVENT, Names.COMMAND, Names.REJECTION);
  }

  @Override
  public Limit defaultLimit() {
    return settings.limitOr(Release.newestOf(versions()));
  }

  /** It is called while the case is opened, since the configuration is read after the logs. */
  public void configure(ClusterConfiguration found) {
    settings = found;
  }

  public ClusterConfiguration settings() {
    return settings;
  }

  @Override
  public boolean sizesExact() {
    return storage.isExact();
  }

  @Override
  public boolean isFilledOnPurpose(long batch) {
    return new BatchRecords(this).fill(batch);
  }

  public Optional<RaftConfiguration> raftConfiguration() {
    return configuration;
  }

  @Override
  public LongPredicate requests() {
    return details()::isClientCommand;
  }

  @Override
  public LongFunction<String> owners() {
    return details()::process;
  }

  public ZeebeRecords details() {
    return new ZeebeRecords(index);
  }

  /** The releases that wrote the log, the oldest first. There are none when it does not say. */
  public List<BrokerVersion> versions() {
    if (isVersionAssumed()) {
      return List.of();
    }
    return index.texts(ZeebeRecords.VERSION).stream()
        .map(BrokerVersion::tryParse)
        .flatMap(Optional::stream)
        .sorted()
        .toList();
  }

  @Override
  public List<String> releases() {
    return versions().stream().map(BrokerVersion::toString).toList();
  }

  @Override
  public DamageSearch damageSearch() {
    return damageSearch;
  }

  @Override
  public boolean hasState() {
    return true;
  }

  private boolean isVersionAssumed() {
    return storage instanceof RecordStorage.InCopies joined
        ? joined.copies().values().stream().anyMatch(ZeebeLog::isVersionAssumed)
        : !index.note(VERSION_ASSUMED).isEmpty();
  }

  /** Every {@code bpmnElementType} that occurs. */
  public List<String> elementTypes() {
    return index.texts(ZeebeRecords.ELEMENT_TYPE);
  }

  @Override
  public List<Fact> facts() {
    List<Fact> facts = new ArrayList<>();
    facts.add(
        new Fact(
            "Broker version",
            versions().isEmpty()
                ? "unknown"
                : versions().stream().map(BrokerVersion::toString).collect(joining(", "))));
    if (!group().equals(DEFAULT_GROUP)) {
      facts.add(new Fact("Partition group", group()));
    }
    facts.addAll(fileFacts);
    return facts;
  }

  @Override
  public synchronized byte[] bytesOf(long row) {
    return storage.read(
        positions.get(row), locators.get(row), RecordFrame.HEADER_BYTES + lengths.getInt(row));
  }

  synchronized <T> T stored(Function<RecordStorage, T> reading) {
    return reading.apply(storage);
  }

  @Override
  public synchronized void close() {
    storage.close();
    index.close();
  }

  /** Tells the segment that holds a record from those of its neighbours. */
  public synchronized int segmentOf(long row) {
    return (int) storage.segmentOf(positions.get(row), locators.get(row));
  }

  public RecordFrame frame(long row) {
    byte[] bytes = bytesOf(row);
    var frame = new RecordFrame();
    if (!frame.wrap(ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN), 0, bytes.length)) {
      throw new InputException(
          "The files of " + name + " have changed since they were opened. Open them again.");
    }
    return frame;
  }

  @Override
  public Value.Fields decode(long row) {
    return new Value.Fields(
        frame(row).describe().members().stream()
            .filter(member -> sizesExact() || !NOT_EXPORTED.contains(member.name()))
            .filter(member -> !member.name().equals("brokerVersion") || !isVersionAssumed())
            .toList());
  }

  @Override
  public byte[] maskedBytesOf(long row) {
    return frame(row).maskedBytes();
  }

  @Override
  public LongPredicate listingKey(long key) {
    return new BatchRecords(this).listingKey(key);
  }

  @Override
  public LongPredicate listingInstance(long instance) {
    return new BatchRecords(this).listingInstance(instance);
  }

  @Override
  public Value decodePayload(long payload) {
    Payloads payloads = payloads();
    byte[] record = bytesOf(payloads.holder(payload));
    int from = payloads.offset(payload);
    return payloads.noun(payload).equals(PayloadFinder.RESOURCE)
        ? new Value.Text(new String(record, from, payloads.bytes(payload), UTF_8))
        : PackDecoder.plain(record, from, from + payloads.bytes(payload));
  }

  public static String nameOf(int partition) {
    return partition < 0 ? "partition" : "partition-" + partition;
  }

  /**
   * False for an export that leaves records out, as most exporters are set to. One without a single
   * command was filtered, whatever its positions say.
   */
  public boolean isComplete() {
    return sizesExact()
        || (positionsSpanned() == records().count()
            && records().kinds().stream().anyMatch(kind -> kind.role().equals(Names.COMMAND)));
  }

  /** How many records the partition wrote from the first of this log to its last. */
  public long positionsSpanned() {
    Records records = records();
    return records.count() == 0
        ? 0
        : records.position(records.count() - 1) - records.position(0) + 1;
  }

  @Override
  public Subject subject() {
    return partition.subject();
  }
}
