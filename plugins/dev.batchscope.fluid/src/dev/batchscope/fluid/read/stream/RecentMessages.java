package dev.batchscope.fluid.read.stream;

/**
 * The fingerprints of the latest sequence numbers. Neighbours lie side by side, which a hash map
 * would scatter over megabytes.
 */
final class RecentMessages {
  private static final int MAX_REMEMBERED = 1 << 17;

  /** Each is one more than its sequence number, so that an empty place matches none. */
  private long[] sequences = new long[64];

  private long[] fingerprints = new long[sequences.length];

  /** Returns false for a message that was added before. */
  boolean add(long sequence, long fingerprint) {
    int place = placeOf(sequence);
    if (sequences[place] == sequence + 1) {
      boolean differs = fingerprints[place] != fingerprint;
      fingerprints[place] = fingerprint;
      return differs;
    }
    if (sequences[place] != 0 && sequences.length < MAX_REMEMBERED) {
      grow();
      return add(sequence, fingerprint);
    }
    sequences[place] = sequence + 1;
    fingerprints[place] = fingerprint;
    return true;
  }

  private int placeOf(long sequence) {
    return (int) sequence & (sequences.length - 1);
  }

  private void grow() {
    long[] knownSequences = sequences;
    long[] knownFingerprints = fingerprints;
    sequences = new long[2 * knownSequences.length];
    fingerprints = new long[sequences.length];
    for (int place = 0; place < knownSequences.length; place++) {
      if (knownSequences[place] != 0) {
        add(knownSequences[place] - 1, knownFingerprints[place]);
      }
    }
  }
}
