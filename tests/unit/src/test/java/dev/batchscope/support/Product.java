package dev.batchscope.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.batchscope.cli.Cli;
import dev.batchscope.cli.Console;
import dev.batchscope.core.Progress;
import dev.batchscope.core.input.Cache;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Demo;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.Services;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.Simulators;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The product's services without OSGi, found as OSGi finds them: in the bundles' manifests. */
public final class Product {
  public static final Path ROOT = Path.of(System.getProperty("batchscope.root"));
  public static final Cache CACHE = new Cache(temporaryFolder("cache"));

  private static final List<Class<?>> COMPONENTS = componentClasses();
  public static final Services SERVICES =
      new Services(all(Format.class), all(Analyzer.class), all(Query.class), all(Demo.class));
  public static final Simulators SIMULATORS = new Simulators(all(Simulator.class));

  private Product() {}

  /** What a command printed, and its exit status. */
  public record Output(int status, String out, String err) {
    public JsonNode json() {
      assertEquals(0, status, err);
      return parse(out);
    }

    public List<JsonNode> jsonLines() {
      assertEquals(0, status, err);
      return out.lines().map(Product::parse).toList();
    }
  }

  public static Output run(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int status =
        new Cli(SERVICES, SIMULATORS, CACHE, "test")
            .run(
                Stream.of(arguments).map(String::valueOf).toList(),
                new Console(out, new PrintWriter(err, true), false));
    return new Output(status, out.toString(), err.toString());
  }

  /** Runs a command with {@code --format json}. */
  public static JsonNode json(Object... arguments) {
    return run(Stream.concat(Stream.of(arguments), Stream.of("--format", "json")).toArray()).json();
  }

  /** Runs a command with {@code --format jsonl}. */
  public static List<JsonNode> lines(Object... arguments) {
    return run(Stream.concat(Stream.of(arguments), Stream.of("--format", "jsonl")).toArray())
        .jsonLines();
  }

  public static Case open(Path... inputs) {
    return SERVICES.open(List.of(inputs), CACHE, Options.DEFAULTS, new Progress());
  }

  public static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException failure) {
      throw new AssertionError(json, failure);
    }
  }

  /** A new folder that the next clean build removes. */
  public static Path temporaryFolder(String name) {
    try {
      return Files.createTempDirectory(
          Files.createDirectories(ROOT.resolve("tests/unit/target/scratch")), name);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static <T> List<T> all(Class<T> service) {
    List<T> found = new ArrayList<>();
    for (Class<?> component : COMPONENTS.stream().filter(service::isAssignableFrom).toList()) {
      try {
        found.add(service.cast(component.getConstructor().newInstance()));
      } catch (ReflectiveOperationException failure) {
        throw new AssertionError(failure);
      }
    }
    return found;
  }

  private static List<Class<?>> componentClasses() {
    try {
      Set<Class<?>> classes = new LinkedHashSet<>();
      for (URL manifest :
          Collections.list(Product.class.getClassLoader().getResources("META-INF/MANIFEST.MF"))) {
        try (InputStream in = manifest.openStream()) {
          String header =
              Objects.toString(
                  new Manifest(in).getMainAttributes().getValue("Service-Component"), "");
          for (Matcher name =
                  Pattern.compile("OSGI-INF/(dev\\.batchscope[\\w.]+)\\.xml").matcher(header);
              name.find(); ) {
            classes.add(Class.forName(name.group(1)));
          }
        }
      }
      return List.copyOf(classes);
    } catch (IOException | ClassNotFoundException failure) {
      throw new AssertionError(failure);
    }
  }
}
