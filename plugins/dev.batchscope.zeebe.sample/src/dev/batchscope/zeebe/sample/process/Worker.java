package dev.batchscope.zeebe.sample.process;

/**
 * How a synthetic worker treats the jobs of a task.
 *
 * @param workMillis the least time that a job takes. It varies by up to 80 ms.
 * @param capacity how many jobs it has at once
 */
public record Worker(
    String name, Conduct conduct, long timeoutMillis, long workMillis, int capacity) {
  /** One that always has room. */
  public Worker(String name, Conduct conduct, long timeoutMillis, long workMillis) {
    this(name, conduct, timeoutMillis, workMillis, Integer.MAX_VALUE);
  }

  /** What it does with a job. */
  public enum Conduct {
    COMPLETES,
    /** It fails the job with one retry less, until that raises an incident. */
    FAILS,
    /** It fails the job, and hands its retries back unchanged. */
    FAILS_FOR_EVER,
    /** It takes the job and never answers. */
    HOLDS,
    /** It does not run. */
    ABSENT
  }

  static Worker healthy(String jobType) {
    return new Worker(jobType + "-worker", Conduct.COMPLETES, 30_000, 10);
  }
}
