package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.KeyList;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.TimeSlices;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.Tenants;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds one log to the traffic of its job types. The index tells nearly all, and only a sample of
 * the activations is read.
 */
final class JobTrafficReader {
  private static final int MAX_REMEMBERED = 1 << 17;
  private static final int SAMPLES_PER_DOUBLING = 32;

  /** A job adds more than this to the answer of a poll. */
  private static final int MIN_JOB_BYTES = 64;

  private static final Predicate<Kind> LATE = Role.REJECTION.and(JobValue.COMPLETE);

  private final Partition partition;
  private final ZeebeLog log;
  private final Records records;
  private final Records causes;
  private final ZeebeRecords details;
  private final Map<String, JobTraffic> all;
  private final TimeSlices slices;
  private final LongPredicate isPush;
  private final Map<String, Local> locals = new HashMap<>();
  private final Long2LongLinkedOpenHashMap activatedAt = new Long2LongLinkedOpenHashMap();
  private final Long2ObjectLinkedOpenHashMap<TimeOut> timedOut =
      new Long2ObjectLinkedOpenHashMap<>();

  private record TimeOut(JobTraffic traffic, long time) {}

  /** What is kept for a type while this log is read. */
  private static final class Local {
    final JobTraffic traffic;
    final LongSet requestsSeen = new LongOpenHashSet();
    long lastPoll = Long.MIN_VALUE;
    long activations;

    Local(JobTraffic traffic) {
      this.traffic = traffic;
    }
  }

  JobTrafficReader(Partition partition, Map<String, JobTraffic> all, TimeSlices slices) {
    this.partition = partition;
    this.all = all;
    this.slices = slices;
    log = partition.data().log().orElseThrow();
    records = log.records();
    causes = log.records();
    details = log.details();
    isPush = Pushes.in(log);
  }

  void read() {
    boolean[] creations = records.kindsThat(JobValue.CREATED);
    boolean[] completions = records.kindsThat(JobValue.COMPLETED);
    boolean[] activations = records.kindsThat(JobBatchValue.ACTIVATED);
    boolean[] late = records.kindsThat(LATE);
    records
        .rowsOf(
            LATE.or(
                Role.EVENT.and(
                    JobValue.CREATED
                        .or(JobValue.COMPLETED)
                        .or(JobValue.TIMED_OUT)
                        .or(JobBatchValue.ACTIVATED))),
            partition.progress())
        .forEach(
            row -> {
              int kind = records.kindId(row);
              if (late[kind]) {
                Optional.ofNullable(timedOut.get(records.key(row)))
                    .ifPresent(job -> job.traffic().lateCompletions++);
                return;
              }
              Local local = localOf(details.name(row));
              if (local == null) {
                return;
              }
              if (creations[kind]) {
                local.traffic.created++;
              } else if (completions[kind]) {
                complete(local.traffic, row);
              } else if (activations[kind]) {
                activate(local, row);
              } else {
                timeOut(local, row);
              }
            });
  }

  private @Nullable Local localOf(String type) {
    Local known = locals.get(type);
    return known != null || (all.size() >= JobTraffics.MAX_TYPES && !all.containsKey(type))
        ? known
        : locals.computeIfAbsent(
            type, unused -> new Local(all.computeIfAbsent(type, JobTraffic::new)));
  }

  private void complete(JobTraffic traffic, long row) {
    traffic.completed++;
    long key = records.key(row);
    if (activatedAt.containsKey(key)) {
      traffic.work.recordValue(Math.max(0, records.time(row) - activatedAt.remove(key)));
    }
    TimeOut first = timedOut.isEmpty() ? null : timedOut.get(key);
    if (first != null) {
      traffic.overrun.recordValue(Math.max(0, records.time(row) - first.time()));
    }
  }

  private void timeOut(Local local, long row) {
    JobTraffic traffic = local.traffic;
    long time = records.time(row);
    long key = records.key(row);
    traffic.timeOuts.accept(time);
    traffic.slicesWithTimeOuts.set(slices.sliceOf(time));
    if (timedOut.putIfAbsent(key, new TimeOut(traffic, time)) == null) {
      traffic.timedOut.add(
          () ->
              new KeyList.Entry(
                  key, traffic.type, time, partition.toRecord(records.position(row))));
    }
    if (timedOut.size() > MAX_REMEMBERED) {
      timedOut.removeFirst();
    }
  }

  private void activate(Local local, long row) {
    JobTraffic traffic = local.traffic;
    long time = records.time(row);
    if (isPush.test(row)) {
      traffic.pushes++;
      traffic.lastPush = Math.max(traffic.lastPush, time);
      sample(local, row);
      return;
    }
    traffic.polls++;
    traffic.lastPoll = Math.max(traffic.lastPoll, time);
    traffic.longestPause =
        Math.max(
            traffic.longestPause, local.lastPoll == Long.MIN_VALUE ? 0 : time - local.lastPoll);
    local.lastPoll = time;
    long request = causes.causeRow(row);
    // Workers that differ in their tenants nearly always differ in name or in the length of their
    // requests.
    if (local.requestsSeen.size() < JobTraffic.MAX_NAMES
        && local.requestsSeen.add(
            (long) details.worker(row).hashCode() << 32
                | valueBytes(request < 0 ? row : request))) {
      noteRequest(traffic, row);
    }
    if (request >= 0
        ? valueBytes(row) < valueBytes(request) + MIN_JOB_BYTES
        : JobBatchValue.JOB_KEYS.in(log.frame(row).value()).isEmpty()) {
      traffic.firstEmptyPoll =
          traffic.emptyPolls++ == 0
              ? partition.toRecord(records.position(row))
              : traffic.firstEmptyPoll;
      traffic.lastEmptyPoll = Math.max(traffic.lastEmptyPoll, time);
      traffic.emptyPollRecords += request < 0 ? 1 : 2;
      traffic.emptyPollBytes += records.bytes(row) + (request < 0 ? 0 : causes.bytes(request));
    } else {
      sample(local, row);
    }
  }

  private int valueBytes(long row) {
    return details.length(row) - details.metadataLength(row);
  }

  private Value noteRequest(JobTraffic traffic, long row) {
    Value batch = log.frame(row).value();
    if (traffic.workers.size() < JobTraffic.MAX_NAMES) {
      traffic.workers.add(details.worker(row));
    }
    List<Value> tenants = JobBatchValue.TENANT_IDS.find(batch).orElse(List.of());
    traffic.servesAnyTenant |=
        traffic.tenants.size() >= JobTraffic.MAX_NAMES
            || JobBatchValue.TENANT_FILTER.find(batch).filter("ASSIGNED"::equals).isPresent();
    if (!traffic.servesAnyTenant) {
      (tenants.isEmpty() ? Stream.of(Tenants.DEFAULT) : tenants.stream().map(Value::text))
          .forEach(traffic.tenants::add);
    }
    return batch;
  }

  /** Reads the first activations of a type, and then ever fewer. */
  private void sample(Local local, long row) {
    long number = local.activations++;
    if (number % Math.max(1, Long.highestOneBit(number) / SAMPLES_PER_DOUBLING) != 0) {
      return;
    }
    Value batch = noteRequest(local.traffic, row);
    long timeout = JobBatchValue.TIMEOUT.find(batch).orElse(-1L);
    // A timeout that was raised after the last time-out is not the one that ran out.
    if (local.traffic.timeOuts() == 0
        || local.traffic.timeoutMillis < 0
        || timeout < local.traffic.timeoutMillis) {
      local.traffic.timeoutMillis = timeout;
    }
    for (Value job : JobBatchValue.JOB_KEYS.find(batch).orElse(List.of())) {
      activatedAt.put(job.number(), records.time(row));
      if (activatedAt.size() > MAX_REMEMBERED) {
        activatedAt.removeFirstLong();
      }
    }
  }
}
