package dev.batchscope.ui.view.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Words;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.report.Reply;
import dev.batchscope.report.chart.ChartImages;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Conclusions;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.io.ByteArrayInputStream;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.dnd.ImageTransfer;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The message for the customer: what to put into it on the left, and how it reads on the right. */
public final class ReplyPart implements Destination {
  private static final int TYPING_PAUSE_MILLIS = 300;

  private final ViewSite site;
  private final Conclusions conclusions;
  private final ReplyChoices choices;
  private final Text note;
  private final ProseView preview;
  private final Composite buttons;
  private final Label size;

  @Inject
  public ReplyPart(ViewSite site) {
    this.site = site;
    conclusions = site.workbench().conclusions();
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.HORIZONTAL));
    Composite left = Widgets.grid(split, 1, 0);
    Widgets.heading(left, "Your own words");
    note =
        Widgets.named(
            new Text(left, SWT.MULTI | SWT.WRAP | SWT.BORDER | SWT.V_SCROLL), "reply.note");
    GridDataFactory.fillDefaults().grab(true, false).hint(100, 80).applyTo(note);
    note.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
    Widgets.heading(left, "What it shows");
    choices = new ReplyChoices(left, conclusions, this::proveAndShow);
    Composite right = Widgets.grid(split, 1, 0);
    preview = ProseView.page(right, "reply.preview", site);
    buttons = Widgets.wide(Widgets.row(right));
    Widgets.button(buttons, "reply.copy", "Copy as Markdown", this::copy)
        .setToolTipText("The text alone. Paste each picture beside it.");
    Widgets.button(buttons, "reply.html", "Save HTML…", () -> save("reply.html", Reply::html));
    Widgets.button(
        buttons,
        "reply.markdown",
        "Save Markdown…",
        () -> save("reply.md", reply -> reply.markdown(true)));
    size = Widgets.named(Widgets.label(buttons, "quiet", ""), "reply.size");
    site.keep(split, "reply", 34, 66);
    site.followCase(
        () -> {
          note.setText(site.workbench().openCase().setup().reply());
          note.setEnabled(site.analyzed().isPresent());
          choices.show(site.analyzed());
          show();
        });
    Runnable afterTyping =
        () -> {
          if (!note.isDisposed()) {
            show();
          }
        };
    note.addListener(
        SWT.Modify,
        event -> {
          site.workbench().openCase().setReply(note.getText());
          note.getDisplay().timerExec(TYPING_PAUSE_MILLIS, afterTyping);
        });
    Widgets.watch(
        split,
        conclusions.changed,
        () -> {
          choices.show(site.analyzed());
          show();
        });
  }

  private void proveAndShow() {
    site.analyzed().ifPresent(analyzed -> conclusions.prove(conclusions.forReply(analyzed)));
    show();
  }

  private Reply reply() {
    Analyzed analyzed = site.analyzed().orElseThrow();
    return new Reply(
        Reply.titleFor(analyzed.synthetic() ? "the demo (synthetic data)" : analyzed.title()),
        note.getText(),
        analyzed.result(),
        conclusions.forReply(analyzed),
        analyzed::titleOf,
        choices.charts(analyzed),
        choices.designs());
  }

  private void show() {
    if (site.analyzed().isEmpty()) {
      site.tasks().cancel(this);
      buttons.setEnabled(false);
      preview.show(new Prose().add("Open an input to write a reply about it.", Prose.Look.QUIET));
      return;
    }
    Reply reply = reply();
    boolean isProving = reply.findings().stream().anyMatch(conclusions::isProving);
    Stream.of(buttons.getChildren()).forEach(button -> button.setEnabled(!isProving));
    buttons.setEnabled(true);
    size.setText(
        isProving
            ? "Proving the fixes…"
            : Words.count(reply.markdown(false).split("\\s+", -1).length, "word"));
    size.requestLayout();
    site.tasks().run(this, progress -> proseOf(reply), preview::show, site::report);
  }

  /** It runs off the UI thread, since it draws. */
  private Prose proseOf(Reply reply) {
    var prose =
        new Prose()
            .add(reply.title(), Prose.Look.TITLE)
            .line()
            .add(reply.glance(), Prose.Look.QUIET);
    reply.opening().forEach(line -> prose.gap().add(line));
    for (Reply.Section section : reply.sections()) {
      prose.gap().add(section.heading(), Prose.Look.HEADING).line().add(section.lead());
      for (Graphic picture : section.pictures()) {
        var pixels = new ImageData(new ByteArrayInputStream(ChartImages.narrowPng(picture)));
        prose
            .line()
            .picture(pixels)
            .line()
            .link(
                "Copy this picture",
                () -> {
                  Widgets.copy(preview.control(), pixels, ImageTransfer.getInstance());
                  site.workbench().openCase().confirm("The picture is on the clipboard.");
                });
      }
      prose.paragraphs(section.paragraphs());
      section
          .configuration()
          .ifPresent(settings -> prose.gap().add(settings.text(), Prose.Look.CODE));
    }
    return prose;
  }

  private void copy() {
    Widgets.copy(buttons, reply().markdown(false));
    site.workbench().openCase().confirm("The reply's text is on the clipboard.");
  }

  private void save(String name, Function<Reply, String> form) {
    Reply reply = reply();
    site.export(
        "Save the reply",
        name,
        (file, progress) -> OutputFiles.write(file, form.apply(reply).getBytes(UTF_8)));
  }

  /** Its findings are proven when it comes to the front, and not for a tab that only lies open. */
  @Focus
  void focus() {
    choices.control().setFocus();
    proveAndShow();
  }
}
