package dev.batchscope.ui.app;

import dev.batchscope.ui.widget.Offers;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * The window's commands, in the order of the menus. Each has a handler, a menu item and perhaps a
 * key.
 */
enum WindowCommand {
  OPEN_FILE(Menu.FILE, "&Open File…", "M1+O"),
  OPEN_FOLDER(Menu.FILE, "Open &Folder…", "M1+M2+O"),
  OPEN_DEMO(Menu.FILE, "Open &Demo", "M1+D"),
  ADD_FILE(Menu.FILE, "-&Add File to Case…", "M1+I"),
  ADD_FOLDER(Menu.FILE, "Add Fo&lder to Case…", "M1+M2+I"),
  SAVE(Menu.FILE, "&Save Case", "M1+S"),
  SAVE_AS(Menu.FILE, "Sa&ve Case As…", "M1+M2+S"),
  REPORT(Menu.FILE, "-Export &Report…", "M1+R"),
  EXPORT_TABLE(Menu.FILE, Offers.Offer.CSV.label, "M1+E"),
  EXPORT_PICTURE(Menu.FILE, Offers.Offer.PICTURE.label, "M1+M2+E"),
  CLOSE(Menu.FILE, "-&Close Case", "M1+W"),
  QUIT(Menu.FILE, "&Quit", "M1+Q"),
  COPY(Menu.EDIT, Offers.Offer.COPY.label, "M1+C"),
  COPY_REQUEST(Menu.EDIT, "Copy the &Request for the Customer", "M1+M2+C"),
  PIN(Menu.EDIT, "&Pin or Unpin", "M1+P"),
  PROVE(Menu.EDIT, "-Pro&ve the Fix", "M1+M2+P"),
  PROVE_ALL(Menu.EDIT, "Prove All Fi&xes", ""),
  FILTER(Menu.EDIT, "-&Filter", "M1+F"),
  LIMIT(Menu.EDIT, "Size &Limit", "M1+L"),
  CLEAR_RANGE(Menu.EDIT, "Clear the R&ange", "M1+M2+A"),
  SEARCH(Menu.GO, "&Search", "M1+G"),
  BACK(Menu.GO, "&Back", "M3+ARROW_LEFT"),
  FORWARD(Menu.GO, "&Forward", "M3+ARROW_RIGHT"),
  SUMMARY(Menu.GO, "-Summary", "M1+1"),
  FINDINGS(Menu.GO, "Findings", "M1+M2+F"),
  BATCHES(Menu.GO, "Batches", "M1+2"),
  RECORDS(Menu.GO, "Records", "M1+3"),
  LINES(Menu.GO, "Log Lines", "M1+M2+L"),
  SETTINGS(Menu.GO, "Settings", ""),
  TIMELINE(Menu.GO, "Timeline", "M1+4"),
  SIZES(Menu.GO, "Sizes", "M1+5"),
  DUPLICATES(Menu.GO, "Duplicates", "M1+6"),
  STATE(Menu.GO, "State", "M1+7"),
  STREAMS(Menu.GO, "Job Streams", "M1+8"),
  TABLES(Menu.GO, "Tables", "M1+9"),
  LAB(Menu.GO, "What-if", "M1+0"),
  REPLY(Menu.GO, "Reply", "M1+M2+R"),
  SQL(Menu.GO, "SQL", "M1+M2+Q"),
  COMPARE(Menu.GO, "Compare", ""),
  FIT(Menu.GO, "-&Will It Fit?", "M1+U"),
  QUERY(Menu.GO, "Other &Queries", ""),
  OUTLINE(Menu.WINDOW, "&Outline", "M1+N"),
  INSPECTOR(Menu.WINDOW, "&Inspector", "M1+J"),
  NOTES(Menu.WINDOW, "Pins and &Notes", "M1+M2+N"),
  MAXIMISE(Menu.WINDOW, "-&Maximise or Restore", "M1+M"),
  MOVE_RIGHT(Menu.WINDOW, "Move the View to the Ri&ght", ""),
  MOVE_DOWN(Menu.WINDOW, "Move the View &Down", ""),
  RESET_LAYOUT(Menu.WINDOW, "&Reset Layout", ""),
  THEME(Menu.WINDOW, "-Switch &Theme", "M1+T"),
  HELP(Menu.HELP, "&Help on What Is Selected", "F1"),
  MANUAL(Menu.HELP, "&Manual", ""),
  PLUGINS(Menu.HELP, "&Plugins", ""),
  ABOUT(Menu.HELP, "&About Batchscope", "");

  /** A menu of the menu bar. */
  enum Menu {
    FILE,
    EDIT,
    GO,
    WINDOW,
    HELP;

    String label() {
      return "&" + StringUtils.capitalize(name().toLowerCase(Locale.ROOT));
    }
  }

  final Menu menu;
  final String label;
  final boolean startsGroup;
  final String keys;

  /** A label that begins with a dash has a separator above it. */
  WindowCommand(Menu menu, String label, String keys) {
    this.menu = menu;
    this.keys = keys;
    startsGroup = label.startsWith("-");
    this.label = startsGroup ? label.substring(1) : label;
  }

  String id() {
    return "dev.batchscope.ui." + name().toLowerCase(Locale.ROOT);
  }
}
