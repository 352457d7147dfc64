package dev.batchscope.zeebe.read.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Parses the YAML and JSON of one file. A message names the place of a fault and never its text,
 * which may be a secret.
 */
final class Trees {
  /** The parser's time grows with the square of a line's length. */
  private static final int MAX_YAML_LINE = 1 << 20;

  private static final JsonFactory JSON = new JsonFactory();

  private final TreeBuilder builder = new TreeBuilder();

  /** {@code linesBefore} is where the text stands in its file. */
  List<Tree> yaml(String text, long linesBefore) {
    if (text.lines().anyMatch(line -> line.length() > MAX_YAML_LINE)) {
      throw new TreeBuilder.TooLarge(
          "It has a line above " + Bytes.rounded(MAX_YAML_LINE) + ", which is the limit for YAML.");
    }
    builder.take();
    var options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    try {
      for (Event event : new Yaml(options).parse(new StringReader(text))) {
        add(event, linesBefore + event.getStartMark().getLine() + 1);
      }
    } catch (YAMLException broken) {
      Mark place = broken instanceof MarkedYAMLException marked ? marked.getProblemMark() : null;
      throw new InputException(
          "It is not valid YAML"
              + (place == null ? "" : " in line " + (linesBefore + place.getLine() + 1))
              + (text.contains("\n\t")
                  ? ", and is indented with tabs, which YAML does not allow"
                  : "")
              + ". Ask for the file itself, not for a paste of it.");
    }
    return builder.take();
  }

  private void add(Event event, long line) {
    if (event instanceof ScalarEvent scalar) {
      builder.scalar(
          scalar.isPlain() && scalar.getValue().matches("null|~") ? "" : scalar.getValue(),
          line,
          scalar.getAnchor());
    } else if (event instanceof AliasEvent alias) {
      builder.alias(alias.getAnchor(), line);
    } else if (event instanceof CollectionStartEvent start) {
      builder.begin(start instanceof MappingStartEvent, start.getAnchor());
    } else if (event instanceof CollectionEndEvent) {
      builder.end();
    }
  }

  Tree json(String text, long linesBefore) {
    try {
      return readJson(text, linesBefore);
    } catch (IOException broken) {
      throw new InputException("Its JSON is cut short or broken. Save it again, unchanged.");
    }
  }

  /** What stands before the first fault, since a dump in a log is often cut or edited. */
  Tree startOfJson(String text) {
    try {
      return readJson(text, 0);
    } catch (IOException | InputException broken) {
      builder.endAll();
      return builder.take().stream().findFirst().orElse(Tree.missing());
    }
  }

  private Tree readJson(String text, long linesBefore) throws IOException {
    builder.take();
    try (JsonParser json = JSON.createParser(text)) {
      for (JsonToken token = json.nextToken();
          token != null;
          token = json.getParsingContext().inRoot() ? null : json.nextToken()) {
        if (token.isStructStart()) {
          builder.begin(token == JsonToken.START_OBJECT, null);
        } else if (token.isStructEnd()) {
          builder.end();
        } else {
          builder.scalar(
              token == JsonToken.VALUE_NULL ? "" : json.getText(),
              linesBefore + json.currentTokenLocation().getLineNr(),
              null);
        }
      }
    }
    return builder.take().stream().findFirst().orElse(Tree.missing());
  }
}
