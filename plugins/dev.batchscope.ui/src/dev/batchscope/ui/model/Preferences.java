package dev.batchscope.ui.model;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.io.Places;
import dev.batchscope.core.io.UserFolders;
import dev.batchscope.report.chart.Palette;
import dev.batchscope.ui.support.Signal;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The theme, the layout and the recent cases, which are kept from one start to the next. */
public final class Preferences {
  public final Signal themeChanged = new Signal();
  public final Signal layoutReset = new Signal();

  private static final String LAYOUT = "layout.";
  private static final String RECENT = "recent.";
  private static final int MAX_RECENT = 8;

  private final Path file;
  private final Supplier<List<Path>> inputs;
  private final Properties values = new Properties();

  /** Resetting one split resizes others, which must not remember their old weights again. */
  private boolean resetting;

  /**
   * They are kept in {@code BATCHSCOPE_CONFIG}, or in {@code batchscope} in the user's
   * configuration folder.
   *
   * @param inputs those of the open case, among which nothing is written
   */
  public Preferences(Supplier<List<Path>> inputs) {
    this.inputs = inputs;
    file = UserFolders.configuration().resolve("workbench.properties");
    try (Reader in = Files.newBufferedReader(file)) {
      values.load(in);
    } catch (IOException | IllegalArgumentException absentOrDamaged) {
      values.clear();
    }
  }

  public boolean isDark() {
    return "dark".equals(values.getProperty("theme"));
  }

  public Palette palette() {
    return isDark() ? Palette.DARK : Palette.LIGHT;
  }

  public void setDark(boolean dark) {
    values.setProperty("theme", dark ? "dark" : "light");
    themeChanged.fire();
  }

  /** As many numbers as the default has. */
  public int[] layout(String name, int... usual) {
    String stored = values.getProperty(LAYOUT + name, "");
    return stored.matches("\\d{1,5}(,\\d{1,5}){" + (usual.length - 1) + "}")
            && !stored.matches("[0,]*")
        ? Stream.of(stored.split(",", -1)).mapToInt(Integer::parseInt).toArray()
        : usual;
  }

  public void setLayout(String name, int... numbers) {
    if (!resetting) {
      values.setProperty(
          LAYOUT + name, IntStream.of(numbers).mapToObj(Integer::toString).collect(joining(",")));
    }
  }

  /** Where the parts lie, as text that only the window understands. It is empty at first. */
  public String parts() {
    return values.getProperty(LAYOUT + "parts", "");
  }

  public void setParts(String layout) {
    values.setProperty(LAYOUT + "parts", layout);
  }

  public Set<String> hiddenColumns(String table) {
    return Set.copyOf(values.getProperty(LAYOUT + "hidden." + table, "").lines().toList());
  }

  public void hideColumns(String table, Set<String> columns) {
    values.setProperty(LAYOUT + "hidden." + table, String.join("\n", columns));
  }

  public void resetLayout() {
    values.stringPropertyNames().stream()
        .filter(name -> name.startsWith(LAYOUT))
        .forEach(values::remove);
    resetting = true;
    layoutReset.fire();
    resetting = false;
  }

  /** The newest first. Each is a saved case, or inputs that were opened together. */
  public List<List<String>> recent() {
    return IntStream.range(0, MAX_RECENT)
        .mapToObj(place -> values.getProperty(RECENT + place, "").lines().toList())
        .filter(paths -> !paths.isEmpty())
        .toList();
  }

  public void addRecent(List<Path> opened) {
    List<List<String>> all =
        Stream.concat(
                Stream.of(opened.stream().map(path -> path.toAbsolutePath().toString()).toList()),
                recent().stream())
            .distinct()
            .limit(MAX_RECENT)
            .toList();
    IntStream.range(0, all.size())
        .forEach(place -> values.setProperty(RECENT + place, String.join("\n", all.get(place))));
    save();
  }

  public void save() {
    try {
      if (Places.liesIn(file, inputs.get())) {
        System.err.println(
            "batchscope: the window's layout is not kept, as " + file + " lies inside an input.");
        return;
      }
      Files.createDirectories(file.getParent());
      OutputFiles.replace(file, out -> values.store(out, null));
    } catch (IOException | InputException failure) {
      System.err.println(
          "batchscope: the window's layout is not kept, as " + file + " cannot be written.");
    }
  }
}
