package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.service.Options;
import java.util.List;

/** Adds tracks to the timeline. Register it as a component. */
public interface TrackProvider {
  /** Tracks are shown in ascending rank. */
  default int rank() {
    return 100;
  }

  /** The tracks of an excerpt, whose range is bounded. There are none for another system. */
  List<Track> tracks(Case opened, Excerpt excerpt, Options options, Progress progress);
}
