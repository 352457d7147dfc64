package dev.batchscope.fluid.replay;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.fluid.log.FluidLog;
import dev.batchscope.fluid.wire.Limits;
import dev.batchscope.fluid.wire.RuntimeOptions;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.Tally;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Sends a document's batches again under other runtime options. */
@Component
public final class FluidSimulator implements Simulator {
  static final Parameter<Boolean> INTERLEAVE =
      Parameter.flag(
          "interleave",
          "Sequence a batch in parts between other clients' ops. It takes effect at its last part.");

  @Override
  public boolean supports(Log log) {
    return log instanceof FluidLog;
  }

  @Override
  public List<Setting> settings(Log log) {
    return List.of(
        new Setting(
            CommonSettings.LIMIT, Setting.Standing.SETTING, "socket.io's maxHttpBufferSize.", true),
        new Setting(
            RuntimeOptions.GROUP,
            Setting.Standing.SETTING,
            "enableGroupedBatching, from client 2.0.",
            true),
        new Setting(
            RuntimeOptions.COMPRESS_FROM,
            Setting.Standing.SETTING,
            "minimumBatchSizeInBytes, from client 2.0; from 2.20 it needs grouping. Compressed sizes are estimates, good to about 1.5%.",
            true),
        new Setting(
            RuntimeOptions.CHUNK_BYTES,
            Setting.Standing.SETTING,
            "chunkSizeInBytes, from client 2.0. It cuts only compressed batches.",
            true),
        new Setting(
            CommonSettings.CHUNK_RECORDS,
            Setting.Standing.PROPOSAL,
            "The application would flush more often, and give up atomicity unless interleave is on.",
            true),
        new Setting(
            CommonSettings.REFERENCES,
            Setting.Standing.PROPOSAL,
            "The application would store the value once, as a blob, and send an 18-byte reference.",
            log.payloads().count() > 0),
        new Setting(
            INTERLEAVE,
            Setting.Standing.PROPOSAL,
            "No server allows it. A part holds whole ops, up to chunk-bytes (default 204,800) and chunk-records.",
            true));
  }

  @Override
  public Simulator.Model model(Run unchanged) {
    return new Simulator.Model() {
      @Override
      public void observe(Tally tally) {
        tally.mark(Limits.BOXCAR);
        replay(unchanged, tally);
      }

      @Override
      public void replay(Run run, Tally tally) {
        new Resending(run, tally).run();
      }

      @Override
      public List<List<String>> candidates(Outcome outcome) {
        return List.of(
            List.of("group=true"),
            List.of(
                "group=true",
                "compress-from=" + Limits.COMPRESS_FROM,
                "chunk-bytes=" + Limits.CHUNK_CHARS),
            FluidLog.safeSettings(outcome.limitBytes()),
            List.of("limit=" + Bytes.setting(outcome.limitWithHeadroom())),
            List.of("references=true"),
            List.of("interleave=true"));
      }
    };
  }
}
