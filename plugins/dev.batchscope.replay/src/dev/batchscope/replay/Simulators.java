package dev.batchscope.replay;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The plugged-in simulators, as the front ends use them. */
@Component(service = Simulators.class)
public final class Simulators {
  private final List<Simulator> all;

  @Activate
  public Simulators(@Reference(policyOption = ReferencePolicyOption.GREEDY) List<Simulator> all) {
    this.all = List.copyOf(all);
  }

  /** Empty when the log's system has no simulator. */
  public Optional<Simulation> find(Case opened, Log log, Options options) {
    return all.stream()
        .filter(simulator -> simulator.supports(log))
        .findFirst()
        .map(simulator -> new Simulation(simulator, opened, log, options));
  }

  /** Empty when the case has a log, or no simulator can use what it has. */
  public Optional<Result> runWithoutLog(Case opened, List<String> assignments) {
    return all.stream()
        .filter(unused -> opened.logs().isEmpty())
        .flatMap(
            simulator ->
                simulator.withoutLog(opened, known -> Sweep.of(assignments, known)).stream())
        .findFirst();
  }
}
