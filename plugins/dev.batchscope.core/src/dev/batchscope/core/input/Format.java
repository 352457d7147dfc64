package dev.batchscope.core.input;

/** Recognises and reads one system's files. Register it as a component to add a system. */
public interface Format {
  /** What it reads, for the message shown when nothing was found. */
  String lookedFor();

  /** Formats read in ascending rank, so that a general one gets what the specific ones left. */
  default int rank() {
    return 0;
  }

  /** Claims the files that it recognises and adds what they hold. */
  void read(Intake intake);
}
