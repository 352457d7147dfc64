package dev.batchscope.zeebe.model.deployment;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.CommandDistributionValue;
import dev.batchscope.zeebe.model.fields.DeploymentDistributionValue;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.model.fields.Field;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * The distributions that a partition has sent and that are still unacknowledged.
 *
 * @param isCapped whether more were waiting at one time than are followed
 */
public record Distributions(List<Distribution> pending, boolean isCapped) {
  public static final int MAX_FOLLOWED = 100_000;

  private static final Predicate<Kind> SENT =
      CommandDistributionValue.DISTRIBUTING
          .or(CommandDistributionValue.ENQUEUED)
          .or(DeploymentDistributionValue.DISTRIBUTING);
  private static final Predicate<Kind> ACKNOWLEDGED =
      CommandDistributionValue.ACKNOWLEDGED.or(DeploymentDistributionValue.COMPLETED);
  private static final Predicate<Kind> STEPS = Role.EVENT.and(SENT.or(ACKNOWLEDGED));

  /** A partition that does not meet it still has this model, from its state alone. */
  public static final Requirement<Partition> NOT_FILTERED_OUT =
      Requirement.of(
          "distributions", partition -> partition.coverage().omits("distributions", STEPS));

  public static Distributions of(Partition partition) {
    boolean isLogged = NOT_FILTERED_OUT.gap().apply(partition).isEmpty();
    return (isLogged ? partition.withoutStaleState() : partition.withoutLog())
        .model(Distributions.class, usable -> new Scan(usable).run());
  }

  private record Address(long key, long target) {}

  /** Starts from the state's pending rows, and follows the log from its last gap. */
  private static final class Scan {
    private final Partition partition;
    private final Map<Address, Distribution> open = new LinkedHashMap<>();
    private boolean isCapped;

    Scan(Partition partition) {
      this.partition = partition;
    }

    Distributions run() {
      readState(Families.PENDING_DEPLOYMENT, KeyParts.DEPLOYMENT_KEY);
      readState(Families.PENDING_DISTRIBUTION, KeyParts.DISTRIBUTION_KEY);
      partition.data().log().ifPresent(this::readLog);
      return new Distributions(List.copyOf(open.values()), isCapped);
    }

    private void readState(Family family, Field<Long> key) {
      partition
          .data()
          .forEach(
              family,
              partition.progress(),
              row ->
                  follow(
                      new Address(key.in(row.key()), KeyParts.PARTITION_ID.in(row.key())),
                      partition.latestStateTime(),
                      partition.toFamily(family)));
    }

    private void readLog(ZeebeLog log) {
      Records records = log.records();
      records
          .rowsOf(partition.coverage().firstUnbrokenRow(), STEPS, partition.progress())
          .forEach(
              row -> {
                var address =
                    new Address(
                        records.key(row),
                        CommandDistributionValue.PARTITION_ID.in(log.frame(row).value()));
                if (ACKNOWLEDGED.test(records.kind(row))) {
                  open.remove(address);
                } else {
                  follow(
                      address,
                      OptionalLong.of(records.time(row)),
                      partition.toRecord(records.position(row)));
                }
              });
    }

    private void follow(Address address, OptionalLong since, Ref place) {
      if (open.size() == MAX_FOLLOWED) {
        isCapped = true;
        return;
      }
      Optional<Span> waiting =
          partition
              .coverage()
              .span()
              .filter(unused -> since.isPresent())
              .map(log -> new Span(Math.min(since.getAsLong(), log.to()), log.to()));
      open.put(
          address,
          new Distribution(address.key(), partition.name(), address.target(), waiting, place));
    }
  }
}
