package dev.batchscope.zeebe.model;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.read.log.PartitionId;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import org.apache.commons.lang3.StringUtils;

/**
 * The kinds of subject that Zeebe adds to those of {@link Subject}. Scripts rely on these names.
 */
public final class Subjects {
  public static final String PARTITION_GROUP = PartitionId.GROUP;
  public static final String PROCESS = "process";
  public static final String ELEMENT = "element";
  public static final String INSTANCE = "instance";
  public static final String JOB_TYPE = "jobType";
  public static final String WORKER = "worker";
  public static final String TENANT = "tenant";
  public static final String MESSAGE = "message";
  public static final String VARIABLE = "variable";
  public static final String EXPORTER = "exporter";
  public static final String CHECKER = "checker";
  public static final String SETTING = "setting";

  /** What {@link Log#system} and {@code --system} call Zeebe. */
  public static final String SYSTEM = ZeebeLog.SYSTEM;

  public static final Subject ZEEBE = Subject.ofSystem(SYSTEM);

  private Subjects() {}

  /** A node in a sentence. A broker's id is a number, and any other node has a name. */
  public static String nameOfNode(String node) {
    return node.isEmpty() ? "a node" : StringUtils.isNumeric(node) ? "broker " + node : node;
  }

  /** The same for a broker at the start of a sentence. */
  public static String startOfSentence(String node) {
    return node.isEmpty() ? "A broker" : StringUtils.isNumeric(node) ? "Broker " + node : node;
  }

  /** An instance of a process in a partition. What a record does not tell is left out. */
  public static Subject ofInstance(Subject partition, String process, long instance) {
    return partition
        .with(PROCESS, process)
        .with(INSTANCE, instance > 0 ? Long.toString(instance) : "");
  }
}
