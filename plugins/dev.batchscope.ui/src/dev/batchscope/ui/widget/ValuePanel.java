package dev.batchscope.ui.widget;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.Attachment;
import dev.batchscope.report.JsonValues;
import dev.batchscope.ui.support.WidgetHost;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.HexDump;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A record or a row as a tree with the bytes of each field, as JSON and as hex. */
public final class ValuePanel {
  private static final int MAX_HEX_BYTES = 16 << 10;
  private static final int MAX_LINES = 1000;
  private static final int MAX_LINE_CHARS = 400;

  /**
   * What is shown, prepared off the UI thread. {@code units} tells the dates and durations by name.
   */
  public record Content(Value value, Map<String, Unit> units, String json, String hex) {
    public static Content of(Value value, Map<String, Unit> units, byte[] stored) {
      var json = new StringWriter();
      var hex = new StringBuilder();
      Uncheck.run(
          () -> {
            JsonValues.writeIndented(value, json);
            if (stored.length > 0) {
              HexDump.dump(stored, 0, hex, 0, Math.min(stored.length, MAX_HEX_BYTES));
            }
          });
      List<String> lines =
          json.toString()
              .lines()
              .limit(MAX_LINES + 1L)
              .map(line -> Words.shortened(line, MAX_LINE_CHARS))
              .toList();
      return new Content(
          value,
          units,
          String.join("\n", lines)
              + (lines.size() > MAX_LINES
                  ? "\n… Save, beside a field under Fields, writes all of it."
                  : ""),
          hex
              + (stored.length > MAX_HEX_BYTES
                  ? "… and " + Bytes.exact(stored.length - MAX_HEX_BYTES) + " more"
                  : ""));
    }
  }

  private final WidgetHost host;

  private final CTabFolder tabs;
  private final ValueTree tree;
  private final StyledText json;
  private final StyledText hex;

  private Content content = new Content(Value.nil(), Map.of(), "", "");

  public ValuePanel(Composite parent, String id, WidgetHost host) {
    this.host = host;

    tabs = Widgets.filling(Widgets.tabs(parent));
    tree = new ValueTree(tabs, id, host, this::save);
    Widgets.tab(tabs, "Fields", tree.control());
    json = text(id + ".json", "JSON");
    hex = text(id + ".hex", "Hex");
    tabs.getItem(2)
        .setToolTipText(
            "The stored bytes, with asterisks over the system's own tokens and passwords");
    tabs.setSelection(0);
    tabs.addListener(SWT.Selection, event -> fillFrontTab());
  }

  public Control control() {
    return tabs;
  }

  public void show(Content next) {
    content = next;
    tree.show(next.value(), next.units());

    fillFrontTab();
  }

  private StyledText text(String id, String title) {
    StyledText text =
        Widgets.named(
            new StyledText(tabs, SWT.READ_ONLY | SWT.V_SCROLL | SWT.H_SCROLL | SWT.BORDER), id);
    text.setFont(JFaceResources.getTextFont());
    text.setAlwaysShowScrollBars(false);
    Widgets.tab(tabs, title, text);
    return text;
  }

  private void fillFrontTab() {
    if (tabs.getSelectionIndex() == 1) {
      json.setText(content.json());
    } else if (tabs.getSelectionIndex() == 2) {
      hex.setText(content.hex());
    }
  }

  /** Saves the largest field to a file, such as a resource. */
  public void saveLargest() {
    save(Attachment.largestIn(content.value()));
  }

  private void save(Value chosen) {
    Attachment attachment = Attachment.of(chosen, content.value());
    host.export(
        "Save the value", attachment.fileName(), (file, progress) -> attachment.write(file));
  }
}
