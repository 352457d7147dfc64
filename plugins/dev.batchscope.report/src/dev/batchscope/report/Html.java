package dev.batchscope.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.report.chart.ChartImages;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Base64;

/**
 * What the report and the reply share. Each is one file with no script and no outside resource, and
 * its template escapes text.
 */
final class Html {
  /** A Java that was cut down for a container may lack this module. */
  private static final boolean CAN_DRAW = ModuleLayer.boot().findModule("java.desktop").isPresent();

  /** The PNG is in Base64, or is empty where Java cannot draw. */
  record Picture(String title, String png) {}

  private Html() {}

  static Picture picture(Graphic graphic) {
    return picture(graphic, false);
  }

  static Picture narrowPicture(Graphic graphic) {
    return picture(graphic, true);
  }

  /** A method reference would load the classes that draw, even where it is never called. */
  private static Picture picture(Graphic graphic, boolean isNarrow) {
    return new Picture(
        Words.printable(graphic.title()),
        CAN_DRAW
            ? Base64.getEncoder()
                .encodeToString(
                    isNarrow ? ChartImages.narrowPng(graphic) : ChartImages.png(graphic))
            : "");
  }

  static String render(String template, Record page) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(Html::template)
        .compile(template(template))
        .execute(page);
  }

  private static Reader template(String name) {
    return new InputStreamReader(
        requireNonNull(Html.class.getResourceAsStream(name + ".mustache")), UTF_8);
  }
}
