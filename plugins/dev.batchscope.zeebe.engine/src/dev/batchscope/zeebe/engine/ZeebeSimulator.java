package dev.batchscope.zeebe.engine;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Replays a Zeebe partition's log. */
@Component
public final class ZeebeSimulator implements Simulator {
  @Override
  public boolean supports(Log log) {
    return log instanceof ZeebeLog;
  }

  @Override
  public List<Setting> settings(Log log) {
    String cutting = "No release cuts a batch this way. Each cut adds a continuation record.";
    return List.of(
        new Setting(
            CommonSettings.LIMIT,
            Setting.Standing.SETTING,
            "It is " + log.defaultLimit().setting() + "."),
        new Setting(CommonSettings.CHUNK_BYTES, Setting.Standing.PROPOSAL, cutting),
        new Setting(CommonSettings.CHUNK_RECORDS, Setting.Standing.PROPOSAL, cutting),
        new Setting(
            CommonSettings.REFERENCES,
            Setting.Standing.PROPOSAL,
            "No release does this. A reference is estimated at "
                + References.REFERENCE_BYTES
                + " bytes."));
  }

  @Override
  public void replay(Run run, Tally tally) {
    ZeebeLog log = (ZeebeLog) run.log();
    Batches batches = log.batches();
    Records records = log.records();
    ZeebeRecords details = log.details();
    References references = References.of(run);
    var writer = new BatchWriter(Chunker.of(run.settings()), tally);
    for (long batch = 0; batch < batches.count(); batch++) {
      run.progress().check();
      long first = batches.firstRow(batch);
      writer.begin(details.version(first), details.rule(first));
      for (long row = first; row < batches.endRow(batch); row++) {
        writer.add(records.position(row), details.length(row) - references.saved(row));
      }
      writer.end();
    }
  }
}
