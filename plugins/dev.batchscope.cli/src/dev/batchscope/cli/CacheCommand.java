package dev.batchscope.cli;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.cache.CacheKeeper;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(
    name = "cache",
    description = {
      "Lists the cache, or clears it.",
      "It holds indexes, results and unpacked archives, and so customer data. Clearing it loses nothing. BATCHSCOPE_CACHE_SIZE bounds it. Default: 20GiB."
    })
final class CacheCommand implements Command {
  /** What to do. */
  enum Action {
    LIST,
    CLEAR
  }

  private final Context context;

  @CommandLine.Parameters(
      paramLabel = "list|clear",
      arity = "0..1",
      description = "Default: list. What a running Batchscope uses is not cleared.")
  private Action action = Action.LIST;

  @CommandLine.Mixin private final ReportOptions report = new ReportOptions();

  CacheCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    CacheKeeper keeper = context.cache().keeper();
    if (action == Action.CLEAR) {
      keeper.clear();
    }
    List<CacheKeeper.Entry> entries = keeper.entries();
    long bytes = entries.stream().mapToLong(CacheKeeper.Entry::bytes).sum();
    Table table =
        new TableOf<CacheKeeper.Entry>("entries", "Entries, the least recently used first")
            .text("kind", "Kind", CacheKeeper.Entry::area)
            .text("name", "Name", entry -> String.valueOf(entry.path().getFileName()))
            .bytes("bytes", "Size", CacheKeeper.Entry::bytes)
            .time("lastUsed", "Last used (UTC)", CacheKeeper.Entry::lastUsed)
            .flag("inUse", "In use", CacheKeeper.Entry::inUse)
            .of(entries);
    report.write(
        "Batchscope cache",
        Result.builder()
            .say(
                keeper.root()
                    + " holds "
                    + Bytes.rounded(bytes)
                    + " of at most "
                    + Bytes.rounded(keeper.maxBytes())
                    + ".")
            .sections(
                Value.fields()
                    .put("folder", keeper.root().toString())
                    .put("bytes", bytes)
                    .put("limitBytes", keeper.maxBytes())
                    .put("entries", table.toValue())
                    .build())
            .addUnlessEmpty(table)
            .build(),
        context.console());
    return Cli.DONE;
  }
}
