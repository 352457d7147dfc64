package dev.batchscope.ui.view.manual;

import static java.util.stream.Collectors.joining;

import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.widget.Prose;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.CustomNode;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.parser.Parser;
import org.eclipse.swt.graphics.ImageData;

/**
 * Turns a page of the manual into prose. A table's row becomes a paragraph that begins with its
 * first cell.
 */
final class MarkdownProse extends AbstractVisitor {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  private final Prose prose = new Prose();
  private final String page;
  private final Consumer<Place> go;
  private Prose.Look look = Prose.Look.PLAIN;
  private List<String> columns = List.of();

  private MarkdownProse(String page, Consumer<Place> go) {
    this.page = page;
    this.go = go;
  }

  static Prose of(String page, Consumer<Place> go) {
    var visitor = new MarkdownProse(page, go);
    PARSER.parse(Manual.page(page).orElse("The manual has no such page.")).accept(visitor);
    return visitor.prose;
  }

  private static String textOf(Node node) {
    return node instanceof org.commonmark.node.Text text
        ? text.getLiteral()
        : node instanceof Code code
            ? code.getLiteral()
            : node instanceof SoftLineBreak
                ? " "
                : childrenOf(node).map(MarkdownProse::textOf).collect(joining());
  }

  private static Stream<Node> childrenOf(Node node) {
    return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  private void within(Prose.Look inner, Node node) {
    Prose.Look outer = look;
    look = inner;
    visitChildren(node);
    look = outer;
  }

  @Override
  public void visit(Heading heading) {
    prose
        .gap()
        .anchor(
            textOf(heading).toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'));
    prose.add(textOf(heading), heading.getLevel() == 1 ? Prose.Look.TITLE : Prose.Look.HEADING);
  }

  @Override
  public void visit(org.commonmark.node.Paragraph paragraph) {
    if (!(paragraph.getParent() instanceof ListItem)) {
      prose.gap();
    }
    visitChildren(paragraph);
  }

  @Override
  public void visit(ListItem item) {
    (item.getPrevious() == null ? prose.gap() : prose.line()).add("•  ");
    visitChildren(item);
  }

  @Override
  public void visit(org.commonmark.node.Text text) {
    prose.add(text.getLiteral(), look);
  }

  @Override
  public void visit(SoftLineBreak wrap) {
    prose.add(" ");
  }

  @Override
  public void visit(Code code) {
    prose.add(code.getLiteral(), look == Prose.Look.BOLD ? look : Prose.Look.CODE);
  }

  @Override
  public void visit(FencedCodeBlock code) {
    prose.gap().add(code.getLiteral(), Prose.Look.CODE);
  }

  @Override
  public void visit(StrongEmphasis strong) {
    within(Prose.Look.BOLD, strong);
  }

  /** An address outside the manual stays text, since the window opens no connection. */
  @Override
  public void visit(Link link) {
    String name =
        StringUtils.defaultIfEmpty(StringUtils.substringBefore(link.getDestination(), "#"), page)
            .replaceFirst("\\.md$", "");
    if (name.matches("[\\w-]+") && Manual.page(name).isPresent()) {
      prose.link(
          textOf(link),
          () ->
              go.accept(
                  new Place.Page(name, StringUtils.substringAfter(link.getDestination(), "#"))));
    } else {
      prose.add(textOf(link), look);
    }
  }

  @Override
  public void visit(org.commonmark.node.Image image) {
    Manual.read(image.getDestination())
        .ifPresent(bytes -> prose.picture(new ImageData(new ByteArrayInputStream(bytes))));
    prose.line().add(textOf(image), Prose.Look.QUIET);
  }

  @Override
  public void visit(CustomNode node) {
    if (node instanceof TableHead) {
      columns =
          childrenOf(node).flatMap(MarkdownProse::childrenOf).map(MarkdownProse::textOf).toList();
    } else if (node instanceof TableRow) {
      List<Node> cells = childrenOf(node).toList();
      prose.gap();
      within(Prose.Look.BOLD, cells.get(0));
      IntStream.range(1, cells.size())
          .filter(column -> cells.get(column).getFirstChild() != null)
          .forEach(
              column -> {
                prose
                    .line()
                    .add(
                        columns.size() > 2 && !columns.get(column).isEmpty()
                            ? columns.get(column) + ": "
                            : "",
                        Prose.Look.QUIET);
                visitChildren(cells.get(column));
              });
    } else {
      visitChildren(node);
    }
  }
}
