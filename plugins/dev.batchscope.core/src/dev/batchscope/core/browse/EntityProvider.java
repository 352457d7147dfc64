package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.service.Options;
import java.util.List;

/** Tells the stories of a system's entities, such as its jobs. Register it as a component. */
public interface EntityProvider {
  /** Those with a key. There are several only where the case mixes clusters. */
  List<EntityHistory> find(Case opened, long key, Options options, Progress progress);

  /** The lists that the case can fill. None is read until it is asked for. */
  List<EntityList> lists(Case opened);
}
