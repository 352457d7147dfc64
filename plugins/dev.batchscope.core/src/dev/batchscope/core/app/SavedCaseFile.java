package dev.batchscope.core.app;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.io.CaseFiles;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.core.sql.SavedQuery;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file of a saved case. It holds no data from the inputs. Every version opens, and the newest
 * is written.
 */
public final class SavedCaseFile {
  private static final int VERSION = 2;

  /** A member that is passed over or converted would be lost with the next save, so none is. */
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  Stream.of(
                          CoercionInputShape.Integer,
                          CoercionInputShape.Float,
                          CoercionInputShape.Boolean)
                      .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
          .build();

  private static final Map<String, String> EXPECTED =
      Map.of(
          "format",
          CaseFiles.FORMAT,
          "version",
          "a whole number such as 1",
          "inputs",
          "a list whose items have a path",
          "limitBytes",
          "a whole number such as 4194304",
          "systemLimitBytes",
          "an object that gives each system a whole number",
          "whatIf",
          "an object",
          "pins",
          "a list of pins such as [\"record\", \"partition-1\", \"35\"]",
          "designs",
          "a list whose items each have a name of their own",
          "queries",
          "a list whose items each have a name and sql",
          "settings",
          "a list of NAME=VALUE");

  /**
   * Version 1 has no {@code systemLimitBytes}, {@code pins}, {@code reply} or {@code queries}, and
   * {@code whatIf.settings} in place of designs.
   */
  private record Document(
      String format,
      int version,
      @Nullable List<@Nullable Input> inputs,
      @Nullable Long limitBytes,
      @Nullable SortedMap<String, Long> systemLimitBytes,
      @Nullable String notes,
      @Nullable WhatIf whatIf,
      @Nullable List<@Nullable List<String>> pins,
      @Nullable String reply,
      @Nullable List<@Nullable StoredQuery> queries) {}

  private record StoredQuery(@Nullable String name, @Nullable String sql) {}

  private record Input(@Nullable String path, @Nullable String relative) {}

  private record WhatIf(
      @Nullable String log,
      @Nullable List<String> settings,
      @Nullable List<@Nullable StoredDesign> designs) {}

  private record StoredDesign(@Nullable String name, @Nullable List<String> settings) {}

  private final Path file;

  public SavedCaseFile(Path file) {
    this.file = file;
  }

  public SavedCase read() {
    Document stored = parse();
    Long limit = stored.limitBytes();
    SortedMap<String, Long> bySystem =
        requireNonNullElse(stored.systemLimitBytes(), new TreeMap<>());
    WhatIf whatIf = requireNonNullElse(stored.whatIf(), new WhatIf(null, null, null));
    if (stored.inputs() == null) {
      throw wrong("inputs");
    }
    require(stored.version() >= 1, "version");
    require(limit == null || limit > 0, "limitBytes");
    require(
        bySystem.values().stream().allMatch(bytes -> bytes != null && bytes > 0),
        "systemLimitBytes");

    return new SavedCase(
        stored.inputs().stream().map(this::locate).toList(),
        new GivenLimits(limit == null ? OptionalLong.empty() : OptionalLong.of(limit), bySystem),
        requireNonNullElse(stored.notes(), ""),
        requireNonNullElse(whatIf.log(), ""),
        designsOf(whatIf),
        requireNonNullElse(stored.pins(), List.<@Nullable List<String>>of()).stream()
            .map(
                pin ->
                    Optional.ofNullable(pin)
                        .flatMap(PinText::read)
                        .orElseThrow(() -> wrong("pins")))
            .toList(),
        requireNonNullElse(stored.reply(), ""),
        requireNonNullElse(stored.queries(), List.<@Nullable StoredQuery>of()).stream()
            .map(this::queryOf)
            .toList());
  }

  private SavedQuery queryOf(@Nullable StoredQuery stored) {
    if (stored == null || stored.name() == null || stored.sql() == null) {
      throw wrong("queries");
    }
    return new SavedQuery(stored.name(), stored.sql());
  }

  private List<Design> designsOf(WhatIf whatIf) {
    List<Design> designs = new ArrayList<>();
    for (StoredDesign stored :
        requireNonNullElse(whatIf.designs(), List.<@Nullable StoredDesign>of())) {
      if (stored == null
          || stored.name() == null
          || stored.name().isBlank()
          || designs.stream().map(Design::name).anyMatch(stored.name()::equals)) {
        throw wrong("designs");
      }
      designs.add(new Design(stored.name(), checked(stored.settings())));
    }
    List<String> ofVersion1 = checked(whatIf.settings());
    if (!ofVersion1.isEmpty()) {
      designs.add(new Design(Design.USUAL_NAME, ofVersion1).distinctFrom(designs));
    }
    return List.copyOf(designs);
  }

  private List<String> checked(@Nullable List<String> stored) {
    List<String> settings = requireNonNullElse(stored, List.of());
    require(settings.stream().allMatch(one -> one != null && one.contains("=")), "settings");
    return settings;
  }

  private Document parse() {
    JsonNode root;
    try {
      root = JSON.readTree(SmallFiles.readText(file));
    } catch (JsonProcessingException broken) {
      String line =
          broken.getLocation() == null ? "" : " in line " + broken.getLocation().getLineNr();
      throw notACase("its JSON is broken, is cut short or has a member twice" + line + ".");
    }
    if (root.isMissingNode()) {
      throw notACase("it is empty.");
    }
    // A newer file may have members that are unknown here, so its version is looked at first.
    if (root.path("version").longValue() > VERSION) {
      throw new InputException(
          file
              + " was saved by a newer Batchscope (format "
              + root.path("version")
              + "; this one reads up to "
              + VERSION
              + "). It was left as it is.");
    }
    require(CaseFiles.FORMAT.equals(root.path("format").textValue()), "format");
    try {
      return JSON.readerFor(Document.class).readValue(root);
    } catch (UnrecognizedPropertyException unknown) {
      throw notACase(
          "\""
              + Words.shortened(unknown.getPropertyName(), 60)
              + "\" is none of "
              + unknown.getKnownPropertyIds().stream()
                  .map(String::valueOf)
                  .sorted()
                  .collect(joining(", "))
              + ".");
    } catch (IOException mistyped) {
      throw wrong(memberOf(mistyped));
    }
  }

  /**
   * The innermost member that has a name of ours. Those of {@code systemLimitBytes} are the user's.
   */
  private static String memberOf(IOException failure) {
    List<JsonMappingException.Reference> path =
        failure instanceof JsonMappingException mapping ? mapping.getPath() : List.of();
    return path.stream()
        .filter(step -> !(step.getFrom() instanceof Map))
        .map(JsonMappingException.Reference::getFieldName)
        .filter(Objects::nonNull)
        .reduce("format", (outer, inner) -> inner);
  }

  private void require(boolean holds, String member) {
    if (!holds) {
      throw wrong(member);
    }
  }

  private InputException wrong(String member) {
    return notACase("\"" + member + "\" must be " + EXPECTED.getOrDefault(member, "text") + ".");
  }

  private InputException notACase(String reason) {
    return new InputException(file + " is not a saved case: " + reason);
  }

  /**
   * An input that is not at its old place is looked for relative to the file, in case both moved.
   */
  private Path locate(@Nullable Input input) {
    if (input == null || input.path() == null || input.path().isEmpty()) {
      throw wrong("inputs");
    }
    String relative = requireNonNullElse(input.relative(), "");
    try {
      Path absolute = file.toAbsolutePath().resolveSibling(input.path());
      Path beside = file.toAbsolutePath().resolveSibling(relative).normalize();
      return !Files.exists(absolute) && !relative.isEmpty() && Files.exists(beside)
          ? beside
          : absolute;
    } catch (InvalidPathException failure) {
      throw new InputException(file + " names an input that cannot be a path on this system.");
    }
  }

  /** Replaces the file at once or not at all, and never one that this version cannot read. */
  public void write(SavedCase saved) {
    OutputFiles.checkPlace(file, saved.inputs());
    if (Files.exists(file)) {
      read();
    }
    OptionalLong limit = saved.limits().bare();
    var stored =
        new Document(
            CaseFiles.FORMAT,
            VERSION,
            saved.inputs().stream().map(input -> describe(input.toAbsolutePath())).toList(),
            limit.isPresent() ? limit.getAsLong() : null,
            saved.limits().bySystem(),
            saved.notes(),
            new WhatIf(
                saved.whatIfLog(),
                null,
                saved.designs().stream()
                    .<@Nullable StoredDesign>map(
                        design -> new StoredDesign(design.name(), design.assignments()))
                    .toList()),
            saved.pins().stream().<@Nullable List<String>>map(PinText::of).toList(),
            saved.reply(),
            saved.queries().stream()
                .<@Nullable StoredQuery>map(query -> new StoredQuery(query.name(), query.sql()))
                .toList());
    ObjectNode tree = JSON.valueToTree(stored);
    tree.withObjectProperty("whatIf").remove("settings");
    OutputFiles.replace(file, out -> out.write(tree.toPrettyString() + "\n"));
  }

  private Input describe(Path input) {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    boolean sameDrive = Objects.equals(input.getRoot(), folder.getRoot());
    return new Input(
        input.toString(),
        sameDrive ? folder.relativize(input).toString().replace(File.separatorChar, '/') : "");
  }
}
