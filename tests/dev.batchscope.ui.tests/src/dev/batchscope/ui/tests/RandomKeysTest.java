package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.List;
import java.util.Random;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.junit.jupiter.api.Test;

/**
 * No order of keys may crash the window or log an error. {@code -Dkeys.seed} and {@code
 * -Dkeys.rounds} vary it.
 */
class RandomKeysTest {
  private static final long SEED = Long.getLong("keys.seed", 1);
  private static final int ROUNDS = Integer.getInteger("keys.rounds", 8);
  private static final int KEYS_PER_ROUND = 20;
  private static final List<String> VIEWS =
      List.of(
          "Summary",
          "Findings",
          "Checks",
          "Instances",
          "Incidents",
          "Jobs",
          "Job streams",
          "Sizes",
          "Duplicates",
          "State",
          "Timeline",
          "Batches",
          "Records",
          "Tables");
  private static final List<Integer> KEYS =
      List.of(
          SWT.CTRL | 't',
          SWT.ARROW_DOWN,
          SWT.ARROW_UP,
          SWT.ARROW_RIGHT,
          SWT.SHIFT | SWT.ARROW_DOWN,
          SWT.PAGE_DOWN,
          SWT.HOME,
          SWT.END,
          SWT.ALT | SWT.ARROW_RIGHT,
          SWT.ALT | SWT.ARROW_LEFT,
          SWT.CTRL | 'a',
          SWT.CTRL | 'f',
          SWT.CTRL | 'g',
          SWT.CTRL | 'j',
          SWT.F1,
          (int) SWT.CR,
          (int) SWT.TAB,
          (int) SWT.BS,
          (int) SWT.ESC,
          (int) '7');

  @Test
  void randomKeysLeaveTheWindowWorking() {
    var random = new Random(SEED);
    try (var window = Window.demo()) {
      for (int round = 0; round < ROUNDS; round++) {
        window.mouse.show(VIEWS.get(random.nextInt(VIEWS.size())));
        for (int count = 0; count < KEYS_PER_ROUND; count++) {
          int key =
              random.nextInt(10) == 0
                  ? SWT.CTRL | ('1' + random.nextInt(9))
                  : KEYS.get(random.nextInt(KEYS.size()));
          // A button may close the case, and a list that drops down takes all keys.
          if (window
              .display()
              .syncCall(
                  () ->
                      window.display().getFocusControl() instanceof Button
                          || window.display().getFocusControl() instanceof Combo)) {
            window.focus("outline");
          }
          window.keyboard.press(key);
        }
      }
      window.focus("limit");
      boolean dark = window.isDark();
      window.keyboard.press(SWT.CTRL | 't');
      assertNotEquals(dark, window.isDark());
      window.mouse.menu("Clear the Range");
      window.mouse.show("Batches");
      window.mouse.enter("batches.filter", "TIMER TRIGGER COMMAND");
      window.awaitText("batches.caption", "Batches (5 of");
    }
  }
}
