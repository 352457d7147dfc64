package dev.batchscope.ui.view.query;

import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Result;
import dev.batchscope.report.chart.Drawing;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** The answer to a query: its sentences and findings, its picture and its tables. */
final class Answer {
  private static final Pattern OPTION = Pattern.compile("(?<=^|[ (])--([a-z][a-z-]*)");

  private final SashForm split;
  private final ProseView text;
  private final Composite below;
  private final PictureView picture;
  private final ResultTabs tabs;

  Answer(Composite parent, String id, ViewSite site) {
    split = Widgets.split(parent, SWT.VERTICAL);
    text = ProseView.page(split, id + ".answer", site);
    below = Widgets.grid(split, 1, 0);
    picture = new PictureView(below, id + ".picture", site);
    Widgets.wide(picture.control());
    tabs = new ResultTabs(below, id, site);
    site.keep(split, id + ".answer", 32, 68);
  }

  /** A query speaks of its options as the command line names them, and the form by their labels. */
  private static String inFormsWords(String sentence) {
    return OPTION
        .matcher(sentence)
        .replaceAll(
            option ->
                "the field '" + StringUtils.capitalize(option.group(1).replace('-', ' ')) + "'");
  }

  void explain(String sentence) {
    text.show(new Prose().add(inFormsWords(sentence)));
    split.setMaximizedControl(text.control());
  }

  void show(Result result) {
    String[] verdict = inFormsWords(String.join("\n", result.headline())).split("(?<=[.:])\\s", 2);
    var prose =
        new Prose()
            .add(verdict[0].replaceFirst(":$", "."), Prose.Look.HEADING)
            .line()
            .add(verdict.length > 1 ? StringUtils.capitalize(verdict[1]) : "");
    result
        .findings()
        .forEach(
            finding ->
                prose
                    .gap()
                    .add(finding.summary(), Prose.Look.BOLD)
                    .paragraphs(new FindingText(finding, result).advice()));
    text.show(prose);
    Optional<Graphic> graphic =
        Stream.concat(
                result.charts().stream(),
                result.findings().stream().flatMap(finding -> finding.anatomy().stream()))
            .findFirst();
    graphic.ifPresentOrElse(picture::show, () -> picture.explain(""));
    ((GridData) picture.control().getLayoutData()).heightHint =
        graphic.map(own -> Math.min(260, Drawing.of(own).height())).orElse(0);
    Widgets.show(picture.control(), graphic.isPresent());
    tabs.show(result.tables());
    split.setMaximizedControl(
        graphic.isEmpty() && result.tables().isEmpty() ? text.control() : null);
    below.layout();
  }
}
