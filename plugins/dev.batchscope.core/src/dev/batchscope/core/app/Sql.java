package dev.batchscope.core.app;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Lazy;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.core.sql.SqlEngine;
import dev.batchscope.core.sql.SqlScope;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.core.sql.TableSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** SQL over a case, as the front ends use it. */
public record Sql(Services services) {
  private List<TableProvider> providers() {
    return services.extensions().all(TableProvider.class);
  }

  /** Of two with one name, the first counts. */
  public List<TableSpec> tables() {
    List<TableProvider.RecordColumn> columns =
        providers().stream().flatMap(one -> one.recordColumns().stream()).toList();
    Set<String> names = new HashSet<>();
    return providers().stream()
        .flatMap(one -> one.tables(columns).stream())
        .filter(table -> names.add(table.name()))
        .toList();
  }

  public List<SavedQuery> queries(Optional<Case> opened) {
    return providers().stream().flatMap(one -> one.queries(opened).stream()).toList();
  }

  public <T> T run(
      String sql,
      Case opened,
      Options options,
      Progress progress,
      Function<SqlEngine.Answer, T> reader) {
    SqlEngine engine =
        services.extensions().all(SqlEngine.class).stream()
            .findFirst()
            .orElseThrow(() -> new InputException("The SQL engine is not installed."));
    return engine.run(
        sql,
        tables(),
        new SqlScope(
            opened,
            options,
            new Lazy<>(() -> services.analyze(opened, options, progress)),
            progress),
        reader);
  }
}
