package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageStartEventSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What an entity's value says of it, and which other entities it names. */
final class EntityFacts {
  private static final int MAX_RELATED = 1000;

  private EntityFacts() {}

  static List<Fact> of(Entity entity, boolean withContent) {
    Value value = entity.value();
    Stream<Fact> names =
        Stream.of(
            new Fact("Process", entity.process()),
            new Fact(
                "Version",
                ProcessInstanceValue.VERSION
                    .find(value)
                    .or(() -> JobValue.PROCESS_DEFINITION_VERSION.find(value))
                    .filter(number -> number > 0)
                    .map(String::valueOf)
                    .orElse("")),
            new Fact("Element", entity.element()),
            new Fact("Tenant", JobValue.TENANT_ID.find(value).orElse("")),
            new Fact("Error type", IncidentValue.ERROR_TYPE.find(value).orElse("")),
            new Fact(
                "Time to live",
                MessageValue.TIME_TO_LIVE
                    .find(value)
                    .filter(millis -> millis >= 0)
                    .map(millis -> Words.duration((double) millis))
                    .orElse("")));
    Stream<Fact> content =
        Stream.of(
            new Fact("Error message", IncidentValue.ERROR_MESSAGE.find(value).orElse("")),
            new Fact("Correlation key", MessageValue.CORRELATION_KEY.find(value).orElse("")));
    return Stream.concat(names, content.filter(unused -> withContent))
        .filter(fact -> !fact.value().isEmpty())
        .toList();
  }

  static List<EntityHistory.Related> related(PartitionLookup lookup, Entity entity) {
    Value value = entity.value();
    return Stream.concat(
            Stream.of(
                new EntityHistory.Related("instance", entity.instance(), "its instance"),
                new EntityHistory.Related(
                    "element",
                    JobValue.ELEMENT_INSTANCE_KEY.find(value).orElse(-1L),
                    "its element"),
                new EntityHistory.Related(
                    "job", IncidentValue.JOB_KEY.find(value).orElse(-1L), "its job"),
                new EntityHistory.Related(
                    "instance",
                    ProcessInstanceValue.PARENT_PROCESS_INSTANCE_KEY.find(value).orElse(-1L),
                    "the caller")),
            lookup.log().stream().flatMap(log -> logged(lookup, log, entity)))
        .filter(other -> other.key() > 0 && other.key() != entity.key())
        .distinct()
        .limit(MAX_RELATED)
        .toList();
  }

  private static Stream<EntityHistory.Related> logged(
      PartitionLookup lookup, ZeebeLog log, Entity entity) {
    Records records = lookup.records();
    ZeebeRecords details = log.details();
    long key = entity.key();
    BiFunction<Predicate<Kind>, LongPredicate, LongStream> rows =
        (kinds, test) -> records.rowsOf(kinds, lookup.partition.progress()).filter(test);
    return switch (entity.sort()) {
      case INSTANCE ->
          Stream.concat(
              rows.apply(
                      ProcessInstanceValue.ELEMENT_ACTIVATING,
                      row ->
                          details.parentInstance(row) == key
                              && records.key(row) == records.instance(row))
                  .mapToObj(
                      row ->
                          new EntityHistory.Related("instance", records.key(row), "called by it")),
              rows.apply(
                      JobValue.CREATED.or(IncidentValue.CREATED),
                      row -> records.instance(row) == key)
                  .mapToObj(
                      row ->
                          new EntityHistory.Related(
                              records.kind(row).type().toLowerCase(Locale.ROOT),
                              records.key(row),
                              "created at '" + details.element(row) + "'")));
      case JOB ->
          rows.apply(
                  IncidentValue.CREATED,
                  row ->
                      records.instance(row) == entity.instance()
                          && IncidentValue.JOB_KEY.in(lookup.valueAt(row)) == key)
              .mapToObj(
                  row -> new EntityHistory.Related("incident", records.key(row), "raised by it"));
      case MESSAGE ->
          rows.apply(
                  MessageSubscriptionValue.CORRELATING.or(
                      MessageStartEventSubscriptionValue.CORRELATED),
                  row ->
                      details.name(row).equals(MessageValue.NAME.find(entity.value()).orElse(""))
                          && MessageSubscriptionValue.MESSAGE_KEY.in(lookup.valueAt(row)) == key)
              .mapToObj(
                  row ->
                      new EntityHistory.Related(
                          "instance", records.instance(row), "correlated to it"));
      case ELEMENT, INCIDENT, TIMER, OTHER -> Stream.empty();
    };
  }
}
