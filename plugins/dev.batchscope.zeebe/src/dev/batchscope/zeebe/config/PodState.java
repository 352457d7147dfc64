package dev.batchscope.zeebe.config;

/**
 * What {@code kubectl describe pod} says of a broker's or a gateway's container.
 *
 * @param waiting why it does not run now, such as CrashLoopBackOff, or nothing
 * @param lastEnd why it ended last, such as OOMKilled, or nothing
 */
public record PodState(String pod, long restarts, String waiting, String lastEnd, String file) {}
