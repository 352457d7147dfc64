package dev.batchscope.fluid.read.log;

import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** How the window lists and groups a document's ops. */
@Component
public final class FluidPresentation implements Presentation {
  private static final int PREVIEW_CHARACTERS = 200;

  @Override
  public String system() {
    return FluidLog.SYSTEM;
  }

  @Override
  public TableOf<Long> records(Log log) {
    Records records = log.records();
    Batches batches = log.batches();
    LongFunction<String> clients = clientsOf(log);
    return Listings.recordsFrom(log, row -> Optional.empty())
        .position("sequenceNumber", "Sequence number", records::key)
        .text("kind", "Record", row -> records.kind(row).title())
        .bytes("bytes", Listings.stored(log), records::bytes)
        .summed()
        .text("client", "Client", clients::apply)
        .position("batch", "Batch", row -> batches.ofRow(row) + 1)
        .column(
            "summary",
            "Contents",
            Unit.CONTENT,
            row ->
                new Value.Text(
                    Previews.of(innermost(log.decode(row).get("value")), PREVIEW_CHARACTERS)))
        .bytes("chargedBytes", "Charged (estimate)", records::charged)
        .summed();
  }

  /** Every op begins with the same envelopes, which would fill its line. */
  private static Value innermost(Value op) {
    return Stream.of("contents", "content")
        .map(op::get)
        .filter(Value.Fields.class::isInstance)
        .findFirst()
        .map(FluidPresentation::innermost)
        .orElse(op);
  }

  private static LongFunction<String> clientsOf(Log log) {
    Batches batches = log.batches();
    LongFunction<String> clients = log.index().textReader(FluidColumns.CLIENT_ID);
    return row -> clients.apply(batches.ofRow(row));
  }

  @Override
  public List<Dimension> dimensions() {
    return List.of(Dimension.of("client", "Client", FluidPresentation::clientsOf));
  }

  @Override
  public String usualDimension() {
    return Dimension.KIND.id();
  }
}
