package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    name = "state",
    description = {
      "Lists column families with their keys and bytes, or their rows.",
      "It reads the newest state of each log, unless --store names another."
    },
    footer = {
      "",
      "Examples:",
      "  batchscope state data.zip",
      "  batchscope state data.zip --family NAME --format jsonl"
    })
final class StateCommand implements Command {

  private final Context context;

  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final Listing listing = new Listing();

  @Option(
      names = "--store",
      paramLabel = "NAME",
      description =
          "A store by its name, or all stores of a kind. 'analyze' lists names and kinds.")
  private @Nullable String store;

  @Option(
      names = "--family",
      paramLabel = "NAME",
      split = ",",
      description = "List the rows of this column family, by name or number.")
  private List<String> families = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "List the rows whose key is this, or has it as a part.")
  private @Nullable String key;

  @Option(names = "--rows", description = "List the rows of every column family.")
  private boolean rows;

  StateCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    try (Case opened =
        context.open(context.setupOf(input.paths).inputs(), input.log, Options.DEFAULTS)) {
      List<Listings.StoredFamily> all =
          Listings.familiesOf(stores(Context.chosen(opened, input.log)));
      if (families.isEmpty() && key == null && !rows) {
        TableOf<Listings.StoredFamily> columns = Listings.families();
        listing.write(
            List.of(),
            columns.headings(),
            all.stream().map(family -> new Listing.Line(columns.row(family), Value.nil())),
            context.console());
      } else {
        writeRows(
            families.isEmpty()
                ? all
                : families.stream().flatMap(name -> named(all, name).stream()).distinct().toList());
      }
    }
    return Cli.DONE;
  }

  private List<Store> stores(Case opened) {
    if (opened.stores().isEmpty()) {
      opened
          .skipped()
          .forEach(skipped -> context.console().warn(skipped.input() + ": " + skipped.reason()));
      throw new InputException(
          opened.title() + " holds no readable state. Ask for a snapshot or a store's folder.");
    }
    if (store == null) {
      return opened.newestStores();
    }
    List<Store> ofKind = opened.stores().stream().filter(one -> one.kind().equals(store)).toList();
    return ofKind.isEmpty() ? List.of(opened.store(store)) : ofKind;
  }

  private List<Listings.StoredFamily> named(List<Listings.StoredFamily> all, String name) {
    List<Listings.StoredFamily> found =
        all.stream().filter(one -> one.store().isCalled(one.family(), name)).toList();
    if (found.isEmpty()) {
      context
          .console()
          .warn(
              "No column family '"
                  + name
                  + "' holds a key here. Without --family, those that do are listed.");
    }
    return found;
  }

  private void writeRows(List<Listings.StoredFamily> chosen) throws IOException {
    TableOf<StoreRow> columns =
        listing.nests()
            ? Listings.rows()
            : Listings.rows().text("value", "Value", row -> listing.cell(row.value()));
    Stream<Listing.Line> lines =
        chosen.stream()
            .flatMap(
                one ->
                    one.store()
                        .rows(one.family())
                        .filter(
                            row ->
                                key == null
                                    || (":" + row.keyText() + ":").contains(":" + key + ":"))
                        .map(
                            row ->
                                new Listing.Line(
                                        columns.row(row),
                                        listing.nests()
                                            ? Value.fields()
                                                .put("keyParts", row.key())
                                                .put("value", row.value())
                                                .build()
                                            : Value.nil())
                                    .ledBy(one.store().name(), one.family().name())));
    listing.write(
        List.of(Listing.heading("store", "Store"), Listing.heading("family", "Column family")),
        columns.headings(),
        lines,
        context.console());
  }
}
