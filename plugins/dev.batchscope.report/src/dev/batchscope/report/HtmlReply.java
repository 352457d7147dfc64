package dev.batchscope.report;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Configuration;
import dev.batchscope.report.text.Paragraph;
import java.util.List;

/** A reply as one page of HTML. */
final class HtmlReply {
  record Page(String title, String glance, List<String> opening, List<Section> sections) {}

  record Section(
      String heading,
      String lead,
      List<Html.Picture> pictures,
      List<Paragraph> paragraphs,
      List<Configuration> configuration) {}

  private HtmlReply() {}

  static String of(Reply reply) {
    return Html.render(
        "reply",
        new Page(
            Words.printable(reply.title()),
            reply.glance(),
            reply.opening(),
            reply.sections().stream()
                .map(
                    one ->
                        new Section(
                            one.heading(),
                            one.lead(),
                            one.pictures().stream().map(Html::narrowPicture).toList(),
                            one.paragraphs(),
                            one.configuration().stream().toList()))
                .toList()));
  }
}
