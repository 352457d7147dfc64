package dev.batchscope.ui.widget;

import dev.batchscope.core.result.Severity;
import java.util.Optional;

/**
 * One entry of a {@link CardList}.
 *
 * @param icon the name of an icon, or empty
 * @param badge a number in the colour of a severity, which takes the icon's place
 * @param count stands at the right of the title
 * @param text wraps below the title, which it makes bold
 * @param depth how far it is indented
 * @param isHeading whether it only names those below it, and cannot be selected
 */
public record Card(
    String icon,
    Optional<Badge> badge,
    String title,
    String count,
    String text,
    int depth,
    boolean isHeading) {
  public record Badge(String label, Severity severity) {}

  public static Card of(String icon, String title, String count) {
    return new Card(icon, Optional.empty(), title, count, "", 0, false);
  }

  public static Card heading(String title) {
    return new Card("", Optional.empty(), title, "", "", 0, true);
  }

  public Card withText(String words) {
    return new Card(icon, badge, title, count, words, depth, isHeading);
  }
}
