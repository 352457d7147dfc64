package dev.batchscope.zeebe.read.lines;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The broker and the partition that an entry's thread and actor name.
 *
 * @param node empty where they name none
 * @param partition 0 where they name none
 */
record Speaker(String node, int partition) {
  private static final Pattern NODE =
      Pattern.compile("\\bBroker-(\\d{1,4})\\b|\\braft-server-(\\d{1,4})-");

  /**
   * The number of a thread such as zb-actors-1 is no partition, and only actors have names in
   * capitals.
   */
  private static final List<Pattern> PARTITION =
      Stream.of(
              "partitionId=(\\d{1,4})\\b",
              "raft-partition-partition-(\\d{1,4})\\b",
              "\\braft-server-\\d{1,4}-(\\d{1,4})\\b",
              "\\b(?!Broker-|Thread-|Gateway-|Timer-)[A-Z][A-Za-z]{2,60}-(\\d{1,4})(?![\\w-])",
              "(?:/partitions/|to partition ')(\\d{1,4})\\b")
          .map(Pattern::compile)
          .toList();

  static Speaker in(String context) {
    Matcher node = NODE.matcher(context);
    return new Speaker(
        node.find() ? Objects.requireNonNullElse(node.group(1), node.group(2)) : "",
        PARTITION.stream()
            .map(pattern -> pattern.matcher(context))
            .filter(Matcher::find)
            .mapToInt(found -> Integer.parseInt(found.group(1)))
            .findFirst()
            .orElse(0));
  }
}
