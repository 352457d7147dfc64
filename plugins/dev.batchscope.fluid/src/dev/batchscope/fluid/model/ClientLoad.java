package dev.batchscope.fluid.model;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one connection of a document has sent.
 *
 * @param first its first batch
 */
public record ClientLoad(String clientId, long ops, long bytes, Span span, Ref first) {
  /** The busiest first. */
  public static List<ClientLoad> in(FluidDocument document) {
    SentBatches sent = SentBatches.of(document.log());
    Batches batches = document.log().batches();
    Records records = document.log().records();
    Map<String, ClientLoad> byClient = new HashMap<>();
    for (long batch = 0; batch < batches.count() && records.count() > 0; batch++) {
      document.progress().check();
      String client = sent.clientId(batch);
      byClient.merge(
          client,
          new ClientLoad(
              client,
              batches.records(batch),
              batches.bytes(batch),
              // A group of no ops has no record of its own.
              Span.at(records.time(Math.min(batches.firstRow(batch), records.count() - 1))),
              new Ref.ToBatch(document.name(), batch)),
          (before, next) ->
              new ClientLoad(
                  client,
                  before.ops + next.ops,
                  before.bytes + next.bytes,
                  before.span.and(next.span),
                  before.first));
    }
    return byClient.values().stream()
        .sorted(
            Comparator.comparingLong((ClientLoad load) -> -load.ops)
                .thenComparing(ClientLoad::clientId))
        .toList();
  }
}
