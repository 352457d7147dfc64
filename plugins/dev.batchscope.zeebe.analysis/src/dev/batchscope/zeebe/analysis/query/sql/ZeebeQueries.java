package dev.batchscope.zeebe.analysis.query.sql;

import dev.batchscope.core.sql.SavedQuery;
import java.util.List;

/** Questions that tickets about Zeebe often lead to. */
final class ZeebeQueries {
  static final List<SavedQuery> ALL =
      List.of(
          new SavedQuery(
              "Which variables take the bytes?",
"""
SELECT name, process, count(*) AS writes, sum(bytes) AS bytes, max(bytes) AS largest_bytes
FROM variables
GROUP BY ALL
ORDER BY bytes DESC"""),
          new SavedQuery(
              "Which instances write the most?",
"""
SELECT instance, any_value(process) AS process, count(*) AS records, sum(bytes) AS bytes
FROM records
WHERE instance IS NOT NULL
GROUP BY instance
ORDER BY bytes DESC
LIMIT 50"""),
          new SavedQuery(
              "Where do the jobs of each type stand?",
"""
SELECT job_type, state, count(*) AS jobs, min(since) AS oldest
FROM jobs
GROUP BY ALL
ORDER BY jobs DESC"""),
          new SavedQuery(
              "How long do the jobs of each type take?",
"""
SELECT job_type, count(*) AS jobs,
  approx_quantile(epoch_ms(since) - epoch_ms(created), 0.5) AS median_ms,
  max(epoch_ms(since) - epoch_ms(created)) AS longest_ms
FROM jobs
WHERE state = 'COMPLETED'
GROUP BY ALL
ORDER BY longest_ms DESC"""),
          new SavedQuery(
              "Where do instances wait?",
"""
SELECT process, waits_at, waits_for, count(*) AS instances, min(created) AS oldest
FROM live_instances
GROUP BY ALL
ORDER BY instances DESC"""),
          new SavedQuery(
              "Which incidents are open, and why?",
"""
SELECT error_type, process, element, count(*) AS incidents, any_value(message) AS example
FROM incidents
WHERE resolved IS NULL
GROUP BY ALL
ORDER BY incidents DESC"""),
          new SavedQuery(
              "Which commands are rejected?",
"""
SELECT value_type, intent, rejection_type, count(*) AS rejections,
  arg_min(log, time) AS log, arg_min(position, time) AS position
FROM records
WHERE record_type = 'COMMAND_REJECTION'
GROUP BY ALL
ORDER BY rejections DESC"""),
          new SavedQuery(
              "Which correlation keys get the most messages?",
"""
SELECT name, correlation_key, count(*) AS messages, max(time_to_live_ms) AS time_to_live_ms
FROM messages
GROUP BY ALL
ORDER BY messages DESC
LIMIT 50"""));

  private ZeebeQueries() {}
}
