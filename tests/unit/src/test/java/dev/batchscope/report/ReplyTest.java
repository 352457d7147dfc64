package dev.batchscope.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.SavedCaseFile;
import dev.batchscope.core.service.Design;
import dev.batchscope.report.text.CustomerText;
import dev.batchscope.report.text.RuleText;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Tickets;
import dev.batchscope.zeebe.sample.TicketStories;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.ServiceTask;
import dev.batchscope.zeebe.sample.process.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The reply and the HTML report are read by the customer, so they hold nothing that is not for
 * them.
 */
class ReplyTest {
  private static final String NAME =
      "<b>x</b> [a](http://e.example) *s* `c` $(id) '; rm \"${HOME}\" | ~y~ @all\n# h";

  private static String reply(Path data, String id, String format, String... more) {
    Product.Output output =
        Product.run(
            Stream.concat(
                    Stream.of("analyze", data, "--only", id, "--format", format), Stream.of(more))
                .toArray());
    assertEquals(0, output.status(), output.err());
    return output.out();
  }

  private static Path oddlyNamed() {
    return Tickets.cluster(
        1,
        TicketStories.task(
            "p", NAME, new Worker("w", Worker.Conduct.COMPLETES, 2_000, 3_000), 30, 1_000));
  }

  @ParameterizedTest
  @CsvSource({"markdown, ![", "html, <img"})
  void aRejectedDeploymentTakesOnePictureAndAtMost300Words(String format, String picture) {
    String reply =
        reply(
            Samples.of("rejected-deployment", "--broker-version", "8.8.3"),
            "batch-rejected",
            format,
            "--note",
            "Hello Team,");
    assertEquals(1, StringUtils.countMatches(reply, picture));
    String text = reply.replaceAll("(?s)<style>.*</style>|<[^>]*>", " ");
    Reports.assertMentions(
        text, "underwriting.bpmn", "Hello Team,", "maxMessageSize: 6MB", "from 1 to 0");
    assertTrue(text.strip().split("\\s+", -1).length <= 300, text);
    assertFalse(text.contains("order.bpmn"));
  }

  @Test
  void aNameStaysTextInMarkdown() {
    String reply = reply(oddlyNamed(), "job-timeouts", "markdown");
    String html = HtmlRenderer.builder().build().render(Parser.builder().build().parse(reply));
    assertEquals(
        Set.of("h1", "h2", "p", "strong", "img", "pre", "code"),
        Pattern.compile("<(\\w+)")
            .matcher(html)
            .results()
            .map(tag -> tag.group(1))
            .collect(toSet()));
    assertEquals(
        List.of(1, 2),
        Stream.of("<h1", "<code").map(tag -> StringUtils.countMatches(html, tag)).toList());
    Reports.assertMentions(html, "&lt;b&gt;x&lt;/b&gt; [a](http://e.example) *s* `c` $(id)");
    Reports.assertMentions(reply, "http\\://", "\\~y\\~ \\@all", "\\|");
  }

  @Test
  void aNameStaysTextInBothFormsOfHtml() {
    for (String html :
        List.of(
            reply(oddlyNamed(), "job-timeouts", "html"),
            Product.run("analyze", oddlyNamed(), "--prove", "--format", "html").out())) {
      assertFalse(html.contains("<b>x"));
      Reports.assertMentions(html, "&lt;b&gt;x");
    }
  }

  @Test
  void aNameStaysTextInAShell() throws IOException, InterruptedException {
    JsonNode fix =
        Reports.onlyFinding(Product.json("analyze", oddlyNamed(), "--prove"), "job-timeouts")
            .get("fix");
    Process shell =
        new ProcessBuilder(
                "sh",
                "-c",
                fix.get("environment").asText() + "printf %s \"$SPRING_APPLICATION_JSON\"")
            .start();
    JsonNode settings = Product.parse(new String(shell.getInputStream().readAllBytes(), UTF_8));
    assertEquals(0, shell.waitFor());
    assertEquals(
        "7000",
        settings.path("camunda.client.zeebe.override[" + NAME + "].timeout").asText(),
        settings::toString);
    assertEquals(
        "[" + NAME + "]",
        Product.parse(fix.get("yaml").asText().lines().toList().get(4).replaceFirst(":$", ""))
            .asText());
  }

  @ParameterizedTest
  @ValueSource(strings = {"markdown", "html"})
  void noPayloadOrErrorMessageReachesAReplyEvenWhenPayloadsAreAskedFor(String format) {
    Path data =
        Tickets.cluster(
            1,
            Tickets.task("book", Worker.Conduct.FAILS, 30_000, 20, 60, 1_500),
            cluster -> {
              var model = new Model("quote", 2_000, ServiceTask.of("price"));
              model.deploy(
                  cluster,
                  () ->
                      IntStream.range(0, 20)
                          .forEach(
                              number ->
                                  Instance.create(
                                      cluster.partition(1),
                                      model,
                                      List.of(Samples.text("list", "MARKER".repeat(9_000))))));
            });
    Reports.assertMentions(
        Product.run("records", data).out()
            + Product.run("records", data, "--type", "INCIDENT", "--format", "jsonl").out(),
        "MARKER",
        "connection refused");
    String reply = reply(data, "duplicate-payload,open-incidents", format, "--include-payloads");
    Reports.assertMentions(reply, "list", "JOB_NO_RETRIES");
    assertFalse(reply.contains("MARKER") || reply.contains("connection refused"));
  }

  @Test
  void aReplySaysWhatWasNotRead(@TempDir Path folder) throws IOException {
    Path broken =
        Files.writeString(
            folder.resolve("dump.json"), "{\"remote\": [], \"client\": [{\"jobType\"");
    Reports.assertMentions(
        reply(Samples.of("job-timeouts"), "job-timeouts", "markdown", broken.toString()),
        "This result is incomplete");
  }

  @Test
  void aFindingThatWasNotRaisedIsRefusedWithThoseThatWere() {
    Product.Output output =
        Product.run(
            "analyze",
            Samples.of("job-timeouts"),
            "--only",
            "batch-rejected",
            "--format",
            "markdown");
    assertEquals(2, output.status());
    Reports.assertMentions(output.err(), "no finding 'batch-rejected'", "job-timeouts");
  }

  @Test
  void theReportLeadsWithTheReleaseAndTheFindingsAndHoldsTheSavedDesigns(@TempDir Path folder) {
    Path saved = folder.resolve("ticket.batchscope");
    new SavedCaseFile(saved)
        .write(
            SavedCase.BLANK
                .withInputs(List.of(Samples.of("rejected-deployment")))
                .withWhatIf("", List.of(Design.parse("Fewer copies: references=distribution"))));
    String html =
        StringUtils.substringAfter(
            Product.run("analyze", saved, "--format", "html").out(), "<body");
    List<Integer> places =
        Stream.of(
                "Zeebe 8.5.4 · 2025-03-03 09:00:00 to",
                "underwriting.bpmn",
                "<nav>",
                "id=\"what-if\"",
                "Fewer copies",
                "<h2>Tables")
            .map(html::indexOf)
            .toList();
    assertEquals(places.stream().filter(place -> place >= 0).sorted().toList(), places);
    assertFalse(StringUtils.substringAfter(html, "<h2>Tables").contains("<details open"));
  }

  @ParameterizedTest
  @CsvSource({
    "timer-storm, 4MB",
    "rejected-deployment, 8MB",
    "near-limit, 1MB",
    "call-activity, 4MB"
  })
  void theReportShowsNoOption(String scenario, String limit) {
    String html =
        Product.run("analyze", Samples.of(scenario), "--limit", limit, "--format", "html").out();
    assertEquals(
        List.of(),
        Pattern.compile(".{30}(--[a-z]|batchscope [a-z]).{10}")
            .matcher(html)
            .results()
            .map(MatchResult::group)
            .toList());
  }

  @Test
  void noRuleTellsTheCustomerOfAnOption() {
    assertEquals(
        List.of(),
        Product.SERVICES.rules().stream()
            .flatMap(
                rule ->
                    Stream.of(rule.explanation(), rule.remedy(), rule.raisedWhen())
                        .map(text -> CustomerText.of(RuleText.general(rule, text))))
            .filter(
                text -> text.matches(".*(--[a-z]|batchscope [a-z]).*") && !text.contains("tar --"))
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "Ask for the value of x, and give it with --limit. Then wait. | Ask for the value of x. Then wait.",
        "Ask for the value of x, and give it as the limit (--limit). | Ask for the value of x.",
        "Ask for the earlier segments, or give the broker's error message to 'batchscope fit --error'. | Ask for the earlier segments.",
        "These are the largest. --log shows another. | These are the largest.",
        "The file '--limit.bpmn' is too large. | The file '--limit.bpmn' is too large.",
      })
  void anOptionIsTakenOutOfItsSentence(String engineers, String customers) {
    assertEquals(customers, CustomerText.of(engineers));
  }
}
