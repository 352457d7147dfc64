package dev.batchscope.zeebe.engine.shape;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.record.Names;

/** A record as the engine would write it, before it has a position. */
public record Written(Kind kind, long key, Value value) {
  public static Written event(String type, String intent, long key, Value value) {
    return new Written(new Kind(Names.EVENT, type, intent), key, value);
  }

  public static Written command(String type, String intent, long key, Value value) {
    return new Written(new Kind(Names.COMMAND, type, intent), key, value);
  }

  public boolean isCommand() {
    return kind.role().equals(Names.COMMAND);
  }
}
