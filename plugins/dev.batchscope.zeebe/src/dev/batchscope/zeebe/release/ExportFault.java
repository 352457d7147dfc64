package dev.batchscope.zeebe.release;

import java.util.List;
import java.util.Locale;

/**
 * Why an exporter fails, as the exception in the broker's log tells. Where several fit, the first
 * counts.
 */
public enum ExportFault {
  TOO_LARGE(
      "the store or a proxy refuses its bulk request as too large (HTTP 413)",
      true,
      "HTTP/1.1 413",
      "HTTP/2 413",
      "HTTP/2.0 413",
      "Entity Too Large",
      "Payload Too Large",
      "Content Too Large",
      "payload to ES are too large"),
  STORE_BLOCKED(
      "the store blocks writes, as it does when its own disk is nearly full",
      true,
      "cluster_block_exception"),
  UNINDEXABLE(
      "the store cannot index one of its records",
      true,
      "mapper_parsing_exception",
      "document_parsing_exception",
      "strict_dynamic_mapping_exception"),
  DENIED("the store denies it access", true, "HTTP/1.1 401", "HTTP/1.1 403", "security_exception"),
  OVERLOADED(
      "the store is overloaded",
      false,
      "HTTP/1.1 429",
      "Too Many Requests",
      "rejected_execution_exception",
      "circuit_breaking_exception"),
  UNREACHABLE(
      "the store does not answer",
      false,
      "ConnectException",
      "UnknownHostException",
      "SocketTimeoutException",
      "ConnectionClosedException",
      "NoRouteToHostException",
      "Connection refused",
      "Connection reset",
      "HTTP/1.1 502",
      "HTTP/1.1 503",
      "HTTP/1.1 504"),
  UNKNOWN("the log names no cause that Batchscope knows", false);

  private final String meaning;
  private final boolean isLasting;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> fragments;

  ExportFault(String meaning, boolean isLasting, String... fragments) {
    this.meaning = meaning;
    this.isLasting = isLasting;
    this.fragments = List.of(fragments);
  }

  public static ExportFault in(String entry) {
    for (ExportFault fault : values()) {
      for (String fragment : fault.fragments) {
        if (entry.contains(fragment)) {
          return fault;
        }
      }
    }
    return UNKNOWN;
  }

  /** The reason of a finding, such as {@code too-large}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** A clause whose "it" is the exporter. */
  public String meaning() {
    return meaning;
  }

  /** Whether trying again cannot help. */
  public boolean isLasting() {
    return isLasting;
  }
}
