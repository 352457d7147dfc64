package dev.batchscope.replay;

import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A synthetic export of one partition, written record by record. */
final class Exported {
  private final StringBuilder lines = new StringBuilder();
  private String version;
  private long time = 1_700_000_000_000L;
  private long position;

  Exported(String version) {
    this.version = version;
  }

  Exported upgradeTo(String release) {
    version = release;
    return this;
  }

  Exported after(long millis) {
    time += millis;
    return this;
  }

  /** {@code kind} is the record type, value type and intent. Returns the position. */
  long add(String kind, long key, long source, String value) {
    String[] names = kind.split(" ", -1);
    lines.append(
        """
        {"partitionId":1,"position":%s,"sourceRecordPosition":%s,"key":%s,"timestamp":%s,"brokerVersion":"%s",\
        "recordType":"%s","valueType":"%s","intent":"%s","rejectionType":"%s","value":%s}
        """
            .formatted(
                ++position,
                source,
                key,
                time,
                version,
                names[0],
                names[1],
                names[2],
                names.length > 3 ? names[3] : "NULL_VAL",
                value));
    return position;
  }

  /** A record that the exporter was set to leave out. */
  long skip() {
    return ++position;
  }

  Path write() throws IOException {
    return Files.writeString(Product.temporaryFolder("export").resolve("records.jsonl"), lines);
  }
}
