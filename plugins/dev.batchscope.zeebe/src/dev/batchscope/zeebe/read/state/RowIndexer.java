package dev.batchscope.zeebe.read.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.ShortKey;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.rocksdb.RocksDatabase;
import dev.batchscope.zeebe.read.pack.MalformedPackException;
import dev.batchscope.zeebe.read.pack.PackCursor;
import java.nio.ByteBuffer;

/** Writes the {@link IndexedRows} of a state. For one thread. */
final class RowIndexer {
  static final int VARIABLE_NAME_OFFSET = ColumnFamily.PREFIX_BYTES + Long.BYTES + Integer.BYTES;
  private static final ShortKey JOB_RECORD = named("jobRecord");
  private static final ShortKey JOB_STATE = named("jobState");
  private static final ShortKey TYPE = named("type");
  private static final ShortKey PROCESS = named("bpmnProcessId");
  private static final ShortKey ELEMENT = named("elementId");
  private static final ShortKey INSTANCE = named("processInstanceKey");

  private final TableWriter variables;
  private final TableWriter jobs;
  private final TableWriter states;
  private final PackCursor cursor = new PackCursor();

  RowIndexer(IndexPart part) {
    variables = part.table(IndexedRows.VARIABLES);
    jobs = part.table(IndexedRows.JOBS);
    states = part.table(IndexedRows.JOB_STATES);
  }

  private static ShortKey named(String property) {
    return new ShortKey(property.getBytes(UTF_8), 0, property.length());
  }

  void addVariable(RocksDatabase.Row row) {
    byte[] key = row.key();
    int nameBytes = key.length - VARIABLE_NAME_OFFSET;
    if (nameBytes >= 0
        && ByteBuffer.wrap(key).getInt(VARIABLE_NAME_OFFSET - Integer.BYTES) == nameBytes) {
      variables.set(IndexedRows.SCOPE, ByteBuffer.wrap(key).getLong(ColumnFamily.PREFIX_BYTES));
      variables.setText(IndexedRows.NAME, key, VARIABLE_NAME_OFFSET, nameBytes);
    } else {
      variables.set(IndexedRows.SCOPE, -1);
    }
    variables.set(IndexedRows.KEY_BYTES, key.length);
    variables.set(IndexedRows.VALUE_BYTES, row.value().length);
    variables.endRow();
  }

  void addJob(RocksDatabase.Row row) {
    byte[] value = row.value();
    jobs.set(IndexedRows.JOB_KEY, jobKeyOf(row));
    jobs.set(IndexedRows.JOB_BYTES, (long) row.key().length + value.length);
    jobs.set(IndexedRows.INSTANCE, -1);
    try {
      for (long left = find(value, JOB_RECORD) == PackCursor.Token.MAP ? cursor.number() : 0;
          left > 0;
          left--) {
        addProperty(value);
      }
    } catch (MalformedPackException damaged) {
      // Without a type, the row is read from the database, which tells what is wrong.
      jobs.set(IndexedRows.TYPE, 0);
    }
    jobs.endRow();
  }

  private void addProperty(byte[] value) {
    cursor.skip();
    int name = cursor.contentStart();
    int length = cursor.contentLength();
    PackCursor.Token token = cursor.next();
    if (token == PackCursor.Token.STRING) {
      Column column =
          TYPE.matches(value, name, length)
              ? IndexedRows.TYPE
              : PROCESS.matches(value, name, length)
                  ? IndexedRows.PROCESS
                  : ELEMENT.matches(value, name, length) ? IndexedRows.ELEMENT : null;
      if (column != null) {
        jobs.setText(column, value, cursor.contentStart(), cursor.contentLength());
      }
    } else if (token == PackCursor.Token.INTEGER && INSTANCE.matches(value, name, length)) {
      jobs.set(IndexedRows.INSTANCE, cursor.number());
    } else {
      cursor.finish(token);
    }
  }

  void addJobState(RocksDatabase.Row row) {
    states.set(IndexedRows.STATE_KEY, jobKeyOf(row));
    try {
      if (find(row.value(), JOB_STATE) == PackCursor.Token.STRING) {
        states.setText(
            IndexedRows.STATE, row.value(), cursor.contentStart(), cursor.contentLength());
      }
    } catch (MalformedPackException damaged) {
      states.set(IndexedRows.STATE, 0);
    }
    states.endRow();
  }

  private static long jobKeyOf(RocksDatabase.Row row) {
    return row.key().length == ColumnFamily.PREFIX_BYTES + Long.BYTES
        ? ByteBuffer.wrap(row.key()).getLong(ColumnFamily.PREFIX_BYTES)
        : -1;
  }

  /**
   * Steps to the value of a property, and gives its first token. It is {@code OTHER} when there is
   * none.
   */
  private PackCursor.Token find(byte[] value, ShortKey property) {
    cursor.reset(value, 0, value.length);
    for (long left = cursor.next() == PackCursor.Token.MAP ? cursor.number() : 0;
        left > 0;
        left--) {
      cursor.skip();
      if (property.matches(value, cursor.contentStart(), cursor.contentLength())) {
        return cursor.next();
      }
      cursor.skip();
    }
    return PackCursor.Token.OTHER;
  }
}
