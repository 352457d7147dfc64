package dev.batchscope.zeebe.engine.step;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.batchscope.core.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * What a deployed file defines, as far as that decides the records that it causes.
 *
 * @param root a DMN file's requirements graph; for other files an empty item
 * @param items its executable processes, its decisions, or its one form
 */
public record Resource(Type type, Item root, List<Item> items) {
  /** The broker tells them apart by the file's ending. */
  public enum Type {
    BPMN,
    DMN,
    FORM
  }

  /** {@code detail} is a graph's namespace, or otherwise the version tag. */
  public record Item(String id, String name, String detail, List<StartEvent> startEvents) {
    Item withDetail(String text) {
      return new Item(id, name, text, startEvents);
    }
  }

  /** A start event that the deployment subscribes or schedules. {@code trigger} is its kind. */
  public record StartEvent(String id, String trigger, String name) {}

  private static final Item NO_ROOT = new Item("", "", "", List.of());

  /** Throws {@link InputException} when the broker would not accept the file either. */
  public static Resource parse(String name, byte[] content) {
    try {
      if (name.endsWith(".form")) {
        JsonNode form = new ObjectMapper().readTree(content);
        return new Resource(
            Type.FORM,
            NO_ROOT,
            List.of(
                new Item(
                    form.path("id").asText(), "", form.path("versionTag").asText(), List.of())));
      }
      if (!name.endsWith(".bpmn") && !name.endsWith(".xml") && !name.endsWith(".dmn")) {
        throw new InputException(
            name + " is not a .bpmn, .xml, .dmn or .form file, and the broker goes by the ending.");
      }
      XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      return new ModelReader(factory.createXMLStreamReader(new ByteArrayInputStream(content)))
          .read(name.endsWith(".dmn") ? Type.DMN : Type.BPMN);
    } catch (JsonProcessingException failure) {
      throw new InputException(
          name
              + " is not valid JSON (line "
              + (failure.getLocation() == null ? 1 : failure.getLocation().getLineNr())
              + ").");
    } catch (XMLStreamException failure) {
      throw new InputException(
          name
              + " is not well-formed XML (line "
              + (failure.getLocation() == null ? 1 : failure.getLocation().getLineNumber())
              + ").");
    } catch (IOException failure) {
      throw new InputException(name, failure);
    }
  }

  private static final class ModelReader {
    private final XMLStreamReader xml;
    private final List<Item> items = new ArrayList<>();
    private final Map<String, String> namesById = new HashMap<>();
    private Item root = NO_ROOT;
    private boolean inItem;
    private String startEvent = "";

    ModelReader(XMLStreamReader xml) {
      this.xml = xml;
    }

    Resource read(Type type) throws XMLStreamException {
      for (int depth = 0; xml.hasNext(); ) {
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
          enter(++depth, xml.getLocalName());
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          depth--;
        }
      }
      // Messages and signals may be declared after the events that refer to them.
      items.forEach(
          item ->
              item.startEvents()
                  .replaceAll(
                      start ->
                          new StartEvent(
                              start.id(),
                              start.trigger(),
                              namesById.getOrDefault(start.name(), ""))));
      return new Resource(type, type == Type.DMN ? root : NO_ROOT, List.copyOf(items));
    }

    private void enter(int depth, String element) {
      if (depth == 1) {
        root = new Item(attribute("id"), attribute("name"), attribute("namespace"), List.of());
      } else if (depth == 2) {
        inItem =
            element.equals("decision")
                || (element.equals("process")
                    && Set.of("true", "1").contains(attribute("isExecutable")));
        namesById.put(attribute("id"), attribute("name"));
        if (inItem) {
          items.add(new Item(attribute("id"), attribute("name"), "", new ArrayList<>()));
        }
      } else if (depth == 3) {
        startEvent = element.equals("startEvent") ? attribute("id") : "";
      } else if (depth == 4 && inItem) {
        Item item = items.get(items.size() - 1);
        if (element.equals("versionTag")) {
          items.set(items.size() - 1, item.withDetail(attribute("value")));
        } else if (!startEvent.isEmpty() && element.endsWith("EventDefinition")) {
          String trigger = element.replace("EventDefinition", "");
          item.startEvents().add(new StartEvent(startEvent, trigger, attribute(trigger + "Ref")));
        }
      }
    }

    private String attribute(String name) {
      return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
  }
}
