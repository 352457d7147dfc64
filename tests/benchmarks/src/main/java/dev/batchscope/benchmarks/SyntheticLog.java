package dev.batchscope.benchmarks;

import dev.batchscope.core.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A broker's application log at the level DEBUG, in which one entry of fifty has a stack trace. */
final class SyntheticLog {
  private static final long START_MILLIS = 1_741_000_000_000L;
  private static final List<String> MESSAGES =
      List.of(
          "Activated job %d for a worker, which has room for more",
          "Appended the entry that holds record %d, and waits for a majority",
          "Moved the position of an exporter past record %d",
          "Compacting Atomix log up to index %d");
  private static final String TRACE =
      "org.example.StoreException: status line [HTTP/1.1 429 Too Many Requests]"
          + "\n\tat org.example.store.Client.flush(Client.java:142) ~[store-1.2.jar:1.2]"
              .repeat(25);

  private SyntheticLog() {}

  static void write(Path folder, long bytes, boolean isJson) throws IOException {
    var random = new Random(1);
    try (Writer out =
        Files.newBufferedWriter(Files.createDirectories(folder).resolve("zeebe-0.log"))) {
      for (long number = 0, written = 0; written < bytes; number++) {
        int partition = 1 + random.nextInt(6);
        boolean fails = random.nextInt(50) == 0;
        long key = ((long) partition << 51) + number;
        String message =
            fails
                ? "Error on exporting record with key " + key
                : String.format(Locale.ROOT, MESSAGES.get(random.nextInt(MESSAGES.size())), key);
        String entry =
            isJson
                ? json(START_MILLIS + number, partition, message, fails)
                : text(START_MILLIS + number, partition, message, fails);
        out.write(entry);
        written += entry.length();
      }
    }
  }

  private static String text(long time, int partition, String message, boolean fails) {
    return Words.time(time)
        + " [Broker-0] [zb-actors-1] [StreamProcessor-"
        + partition
        + "] "
        + (fails ? "WARN " : "DEBUG")
        + "\n      io.camunda.zeebe.broker.system - "
        + message
        + (fails ? "\n" + TRACE : "")
        + "\n";
  }

  private static String json(long time, int partition, String message, boolean fails) {
    return "{\"severity\":\""
        + (fails ? "WARNING" : "DEBUG")
        + "\",\"message\":\""
        + message
        + "\",\"serviceContext\":{\"service\":\"zeebe\",\"version\":\"camunda\"},\"context\":{\"threadName\":\"zb-actors-1\",\"partitionId\":\""
        + partition
        + "\",\"loggerName\":\"io.camunda.zeebe.broker.system\",\"actor-scheduler\":\"Broker-0\"},\"timestampSeconds\":"
        + time / 1000
        + ",\"timestampNanos\":"
        + time % 1000 * 1_000_000
        + (fails ? ",\"exception\":\"" + TRACE.replace("\n\t", "\\n\\t") + "\"" : "")
        + "}\n";
  }
}
