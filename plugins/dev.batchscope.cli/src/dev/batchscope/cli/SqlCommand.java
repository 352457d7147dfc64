package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.Sql;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.report.SqlHelp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    name = "sql",
    description = {
      "Answers a query in DuckDB's SQL about the records, the state and the findings.",
      "It only reads the inputs. It shows content, with the same secrets masked as in 'records'."
    },
    footer = {
      "",
      "Examples:",
      "  batchscope sql --list-tables",
      "  batchscope sql 'SELECT value_type, sum(bytes) FROM records GROUP BY ALL' data.zip",
      "  batchscope sql --file query.sql data.zip --format csv"
    })
final class SqlCommand implements Command {
  private final Context context;

  @Parameters(
      paramLabel = "QUERY INPUT",
      arity = "0..*",
      description =
          "One SELECT, unless --file gives it. Then files, folders, archives or a saved case.")
  private List<String> operands = new ArrayList<>();

  @Option(names = "--file", paramLabel = "FILE", description = "Read the query from this file.")
  private @Nullable Path file;

  @Option(names = "--log", paramLabel = "NAME", description = "Only this log, with its state.")
  private @Nullable String log;

  @Option(names = "--list-tables", description = "Describe the tables and their columns.")
  private boolean listsTables;

  @Option(names = "--list-queries", description = "Show useful queries, and those of a saved case.")
  private boolean listsQueries;

  @Mixin private final Listing listing = new Listing();
  @Mixin private final LimitOption limit = new LimitOption();

  SqlCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    var sql = new Sql(context.services());
    if (listsTables || listsQueries) {
      list(sql);
      return Cli.DONE;
    }
    int first = file == null ? 1 : 0;
    if (operands.size() <= first) {
      throw new InputException(
          "Give a query and then an input. --list-tables and --list-queries say what can be asked.");
    }
    String query = file == null ? operands.get(0) : SmallFiles.readText(file);
    SavedCase setup = context.setupOf(operands.stream().skip(first).map(Path::of).toList());
    Options options = limit.options(context, setup);
    try (Case opened = context.open(setup.inputs(), log, options)) {
      // A line of progress would mix with the rows.
      return sql.run(
          query,
          Context.chosen(opened, log),
          options,
          new Progress(),
          answer -> {
            answer.caveats().forEach(context.console()::warn);
            Uncheck.run(() -> write(answer.headings(), answer.rows()));
            return Cli.DONE;
          });
    }
  }

  private void list(Sql sql) throws IOException {
    List<SavedQuery> queries =
        Stream.concat(
                sql.queries(Optional.empty()).stream(),
                context.setupOf(operands.stream().map(Path::of).toList()).queries().stream())
            .toList();
    if (listing.isText()) {
      context
          .console()
          .print(listsTables ? SqlHelp.tablesAsText(sql.tables()) : SqlHelp.queriesAsText(queries));
    } else {
      Table table = listsTables ? SqlHelp.columns(sql.tables()) : SqlHelp.queries(queries);
      write(table.headings(), table.rows().stream());
    }
  }

  private void write(List<Table.Heading> headings, Stream<Table.Row> rows) throws IOException {
    listing.write(
        List.of(),
        headings,
        rows.map(row -> new Listing.Line(row, Value.nil())),
        context.console());
  }
}
