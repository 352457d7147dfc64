package dev.batchscope.report;

import dev.batchscope.report.chart.ChartImages;
import com.samskivert.mustache.Mustache;
import java.io.Reader;
import java.io.InputStreamReader;
import static java.nio.charset.StandardCharsets.UTF_8;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.Words;
import java.util.Base64;
import static java.util.Objects.requireNonNull;

/** What the report and the reply share. Each is one file with no script and no outside resource, and its template escapes text. */
final class Html {
  /** A Java that was cut down for a container may lack this module. */
  private static final boolean CAN_DRAW = ModuleLayer.boot().findModule("java.desktop").isPresent();

  /** The PNG is in Base64, or is empty where Java cannot draw. */
  record Picture(String title, String png) {}

  private Html() {}

  static Picture picture(Graphic graphic) {
    return new Picture(Words.printable(graphic.title()), CAN_DRAW ? Base64.getEncoder().encodeToString(ChartImages.png(graphic)) : "");
  }

  static String render(String template, Record page) {
    return Mustache.compiler().emptyStringIsFalse(true).withLoader(Html::template).compile(template(template)).execute(page);
  }

  private static Reader template(String name) {
    return new InputStreamReader(requireNonNull(Html.class.getResourceAsStream(name + ".mustache")), UTF_8);
  }
}
