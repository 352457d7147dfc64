package dev.batchscope.report;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Configuration;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.FindingTree;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Topic;
import dev.batchscope.report.text.Cells;
import dev.batchscope.report.text.CustomerText;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.report.text.Glance;
import dev.batchscope.report.text.Paragraph;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A whole result as HTML for a customer. An analysis leads with its findings, and folds its tables
 * away.
 */
final class HtmlReport {
  private static final int MAX_FINDING_ROWS = 100;

  /** The tables whose cells are sentences, which may name an option. */
  private static final Set<String> WORDED = Set.of("notChecked", "skipped", "unread");

  private HtmlReport() {}

  record Page(
      String title,
      String glance,
      List<String> gaps,
      List<String> lead,
      List<Tile> figures,
      List<Advice> overview,
      List<Link> contents,
      List<Advice> findings,
      List<Part> parts) {}

  record Tile(String label, String value, String remark) {}

  record Link(String anchor, String text) {}

  record Advice(
      String anchor,
      String id,
      String severity,
      int depth,
      String summary,
      List<Paragraph> paragraphs,
      List<Configuration> configuration,
      List<Html.Picture> pictures,
      List<Paragraph> background,
      List<Grid> tables,
      List<Advice> symptoms) {}

  /** A section behind the findings. */
  record Part(
      String anchor,
      String heading,
      List<String> sentences,
      List<Html.Picture> pictures,
      List<Grid> tables) {
    /** A print leaves it out, since it would show only the heading. */
    boolean folded() {
      return sentences.isEmpty() && pictures.isEmpty() && tables.stream().noneMatch(Grid::open);
    }
  }

  record Grid(
      String title,
      boolean open,
      String size,
      List<String> notes,
      List<Cell> headings,
      List<Line> rows) {}

  record Line(List<Cell> cells) {}

  record Cell(String text, boolean numeric) {}

  static String of(String title, Result result) {
    boolean isAnalysis = !result.checks().isEmpty();
    var glance = new Glance(result);
    List<String> headline =
        sentences(result.headline().stream().filter(sentence -> !glance.gaps().contains(sentence)));
    List<Advice> findings = advice(result.trees(), result, 0);
    List<Part> parts = partsOf(result, isAnalysis ? headline : List.of(), isAnalysis);
    return Html.render(
        "report",
        new Page(
            Words.printable(title),
            glance.line(),
            sentences(glance.gaps().stream()),
            !isAnalysis
                ? headline
                : findings.isEmpty()
                    ? List.of("The checks that could be made found nothing.")
                    : List.of(),
            result.keyFigures().stream()
                .map(figure -> new Tile(figure.label(), Cells.readable(figure), figure.remark()))
                .toList(),
            isAnalysis ? flat(findings).toList() : List.of(),
            isAnalysis
                ? Stream.concat(
                        findings.stream()
                            .limit(1)
                            .map(first -> new Link("findings", "Findings in full")),
                        parts.stream().map(part -> new Link(part.anchor(), part.heading())))
                    .toList()
                : List.of(),
            findings,
            parts));
  }

  private static List<Part> partsOf(Result result, List<String> about, boolean folds) {
    Predicate<String> isWhatIf = id -> result.topicOf(id) == Topic.WHAT_IF;
    List<Table> checks = CheckTables.of(result);
    return Stream.of(
            new Part(
                "what-if",
                "What a change would do",
                List.of(),
                pictures(result, isWhatIf),
                grids(result.tables().stream().filter(table -> isWhatIf.test(table.id())), true)),
            new Part("inputs", "The inputs", about, List.of(), List.of()),
            new Part(
                "checks",
                "What was checked, and what was not",
                List.of(),
                List.of(),
                checks.stream()
                    .map(table -> grid(table, table.id().equals("notChecked")))
                    .toList()),
            new Part("charts", "Charts", List.of(), pictures(result, isWhatIf.negate()), List.of()),
            new Part(
                "tables",
                "Tables",
                List.of(),
                List.of(),
                grids(
                    result.tables().stream().filter(table -> !isWhatIf.test(table.id())), !folds)))
        .filter(part -> part.sentences().size() + part.pictures().size() + part.tables().size() > 0)
        .toList();
  }

  private static List<String> sentences(Stream<String> all) {
    return all.map(CustomerText::of)
        .filter(sentence -> !sentence.isEmpty())
        .map(Words::printable)
        .toList();
  }

  private static List<Html.Picture> pictures(Result result, Predicate<String> wanted) {
    return result.charts().stream()
        .filter(chart -> wanted.test(chart.id()))
        .map(Html::picture)
        .toList();
  }

  private static Stream<Advice> flat(List<Advice> findings) {
    return findings.stream().flatMap(one -> Stream.concat(Stream.of(one), flat(one.symptoms())));
  }

  private static List<Advice> advice(List<FindingTree> trees, Result result, int depth) {
    return trees.stream()
        .map(
            tree -> {
              Finding finding = tree.finding();
              var text = new FindingText(finding, result);
              return new Advice(
                  finding.ref(),
                  finding.id(),
                  finding.severity().label(),
                  Math.min(depth, 2),
                  Words.printable(finding.summary()),
                  CustomerText.of(FindingText.joined(text.advice(), text.proof())),
                  text.configuration().stream().toList(),
                  finding.anatomy().stream().map(Html::picture).toList(),
                  FindingText.joined(
                      CustomerText.of(text.background()), text.evidence(Integer.MAX_VALUE)),
                  grids(finding.tables().stream().map(HtmlReport::shortened), false),
                  advice(tree.symptoms(), result, depth + 1));
            })
        .toList();
  }

  private static List<Grid> grids(Stream<Table> tables, boolean open) {
    return tables.map(table -> grid(table, open)).toList();
  }

  private static Grid grid(Table table, boolean open) {
    List<Table.Heading> headings = table.headings();
    UnaryOperator<String> worded =
        text -> WORDED.contains(table.id()) ? CustomerText.of(text) : text;
    return new Grid(
        Words.printable(table.title()),
        open,
        Words.count(table.rows().size(), "row"),
        sentences(table.note().lines()),
        cells(headings, headings.stream().map(Table.Heading::title).toList()),
        table.rows().stream()
            .map(
                row ->
                    new Line(
                        cells(headings, Cells.show(headings, row).stream().map(worded).toList())))
            .toList());
  }

  private static List<Cell> cells(List<Table.Heading> headings, List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(column -> new Cell(texts.get(column), headings.get(column).unit().isNumeric()))
        .toList();
  }

  /** A finding may list thousands of keys, which belong in an export and not on a page. */
  private static Table shortened(Table table) {
    return table.rows().size() <= MAX_FINDING_ROWS
        ? table
        : new Table(
            table.id(),
            table.title(),
            (table.note()
                    + "\nThe first "
                    + MAX_FINDING_ROWS
                    + " rows are shown. The workbench exports the whole table.")
                .strip(),
            table.headings(),
            table.rows().subList(0, MAX_FINDING_ROWS));
  }
}
