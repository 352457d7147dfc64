package dev.batchscope.sql;

import dev.batchscope.core.InputException;
import dev.batchscope.core.sql.SqlEngine;
import dev.batchscope.core.sql.SqlScope;
import dev.batchscope.core.sql.TableSpec;
import java.util.List;
import java.util.function.Function;
import org.osgi.service.component.annotations.Component;

/** Runs each query in a database of its own, which holds no data and is gone afterwards. */
@Component
public final class EmbeddedEngine implements SqlEngine {
  @Override
  public <T> T run(
      String sql, List<TableSpec> tables, SqlScope scope, Function<SqlEngine.Answer, T> reader) {
    try {
      return Database.run(sql, tables, scope, reader);
    } catch (UnsatisfiedLinkError | ExceptionInInitializerError | NoClassDefFoundError unloadable) {
      throw new InputException(
          "The SQL engine's native library cannot be loaded on this machine. On Linux it needs glibc 2.25, and a temporary folder that is not mounted noexec.");
    }
  }
}
