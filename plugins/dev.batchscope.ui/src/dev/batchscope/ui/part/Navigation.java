package dev.batchscope.ui.part;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import org.eclipse.e4.ui.workbench.modeling.EPartService;

/** Leads from a finding, a row or a point to the view that shows what it stands for. */
record Navigation(EPartService parts) {
  void reveal(Ref ref) {
    if (ref instanceof Ref.ToBatch || ref instanceof Ref.ToRecord) {
      show("batches", BatchesPart.class).reveal(ref);
    } else if (ref instanceof Ref.ToFamily) {
      show("figures", FiguresPart.class).reveal("families", ref);
    }
  }

  void simulate(Finding.WhatIf whatIf) {
    show("whatIf", WhatIfPart.class).run(whatIf);
  }

  private <T> T show(String id, Class<T> type) {
    return type.cast(parts.showPart(id, EPartService.PartState.ACTIVATE).getObject());
  }
}
