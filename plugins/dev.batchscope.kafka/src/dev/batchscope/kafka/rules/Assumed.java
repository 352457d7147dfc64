package dev.batchscope.kafka.rules;

import dev.batchscope.core.model.Limit;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.TopicSetting;

/** Words for a setting that may not be among the inputs. */
final class Assumed {

  private Assumed() {}

  /**
   * A sentence, led by a space, that says which value was assumed. It is empty for a certain one.
   */
  static String sentence(TopicSetting setting, ClusterSettings.InForce value) {
    return value.isCertain()
        ? ""
        : " The inputs do not settle the topic's "
            + setting.key()
            + ", so "
            + (value.origin() == Limit.Origin.DEFAULT ? "the default" : "the broker's value")
            + " is assumed.";
  }

  static String ask(KafkaTopic topic) {
    return "Ask for the broker's server.properties"
        + (topic.cluster().hasMetadata() ? "." : " and its __cluster_metadata-0 folder.");
  }
}
