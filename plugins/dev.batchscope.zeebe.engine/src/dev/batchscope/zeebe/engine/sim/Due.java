package dev.batchscope.zeebe.engine.sim;

import dev.batchscope.zeebe.record.SizeRule;
import java.util.ArrayList;
import java.util.List;

/** An entry that a checker found due: a timer, a message or a job, with what ends it. */
record Due(long position, long commandLength, List<Item> step, SizeRule rule, boolean ownCommand) {

  /** Takes logged checker commands apart. One that lists many keys gives one for each result. */
  static List<Due> in(List<List<Item>> writes, StepSource steps) {
    List<Due> all = new ArrayList<>();
    for (Item item : writes.stream().flatMap(List::stream).toList()) {
      Command command = item.command();
      if (command == null) {
        continue;
      }
      List<Item> step = steps.of(command);
      if (steps.recorded.records.kind(command.row).type().equals("MESSAGE_BATCH")
          && !step.isEmpty()) {
        // The expiry of one message is as long as its blank event.
        step.forEach(
            event ->
                all.add(
                    new Due(item.position(), event.length(), List.of(event), command.rule, false)));
      } else {
        all.add(new Due(item.position(), item.length(), step, command.rule, true));
      }
    }
    return all;
  }
}
