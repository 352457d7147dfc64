package dev.batchscope.core.plugin;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Lazy;
import dev.batchscope.core.cache.Builds;
import dev.batchscope.core.io.TextReader;
import dev.batchscope.core.io.UserFolders;
import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.service.Extension;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** The user's own jars. They are trusted code, and none is ever loaded from an input. */
public record PluginFolder(Path path) {
  private static final String SERVICES = "META-INF/services/";
  private static final String OURS = "dev.batchscope.";

  /** The front ends, the reports and the SQL engine are no API. */
  private static final Pattern API =
      Pattern.compile("dev\\.batchscope\\.(?!(?:cli|ui|report|sql)\\.).*|org\\.jspecify\\..*");

  /** {@code BATCHSCOPE_PLUGINS}, or {@code plugins} in the user's configuration folder. */
  public static PluginFolder ofUser() {
    return new PluginFolder(
        UserFolders.variable("BATCHSCOPE_PLUGINS")
            .orElseGet(() -> UserFolders.configuration().resolve("plugins")));
  }

  /** Shows a jar the JDK and the API alone, so that it can bring its own libraries. */
  private static final class ApiLoader extends ClassLoader {
    private final PluginBundle.Classes product;

    ApiLoader(PluginBundle.Classes product) {
      super(ClassLoader.getPlatformClassLoader());
      this.product = product;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!API.matcher(name).matches()) {
        throw new ClassNotFoundException(name);
      }
      return product.load(name);
    }
  }

  /** No class is loaded yet. {@code product} loads those of the installed bundles. */
  List<Extension> components(PluginBundle.Classes product) {
    return Stream.ofNullable(path.toFile().listFiles())
        .flatMap(Stream::of)
        .sorted()
        .filter(
            file ->
                file.getName().toLowerCase(Locale.ROOT).endsWith(".jar")
                    && !file.getName().startsWith("."))
        .flatMap(
            jar ->
                componentsIn(jar.toPath(), product).stream()
                    .<Extension>map(component -> new InJar(component, jar.getName())))
        .toList();
  }

  /**
   * The files are those of {@code ServiceLoader}, which would however stop at the first broken
   * class.
   */
  private static List<Extension> componentsIn(Path jar, PluginBundle.Classes product) {
    String name = String.valueOf(jar.getFileName());
    try (BundleFiles files = BundleFiles.open(jar)) {
      // It stays open as long as the process runs.
      var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, new ApiLoader(product));
      Map<String, List<String>> declared = new TreeMap<>();
      for (String file : files.matching(SERVICES + OURS + "*")) {
        IOUtils.toString(TextReader.of(files.bytes(file).orElseThrow()))
            .lines()
            .map(line -> StringUtils.substringBefore(line, "#").strip())
            .filter(line -> !line.isEmpty())
            .forEach(
                line ->
                    declared
                        .computeIfAbsent(line, unused -> new ArrayList<>())
                        .add(file.substring(SERVICES.length())));
      }
      if (declared.isEmpty()) {
        return List.of(
            new UnreadableComponent(
                name,
                "The jar declares nothing. Name its class in a file such as "
                    + SERVICES
                    + Rule.class.getName()
                    + "."));
      }
      var build = new Lazy<>(() -> Builds.of(jar));
      return declared.entrySet().stream()
          .<Extension>map(
              one ->
                  new DeclaredComponent(
                      new ComponentDescriptor(one.getKey(), one.getValue()),
                      type -> loadAs(type, one.getValue(), loader),
                      build))
          .toList();
    } catch (IOException failure) {
      return List.of(
          new UnreadableComponent(
              name, "The jar cannot be read: " + InputException.reason(failure) + "."));
    }
  }

  /** A class that is not what its jar says would be passed over in silence. */
  private static Class<?> loadAs(String name, List<String> services, ClassLoader loader)
      throws ClassNotFoundException {
    Class<?> type = loader.loadClass(name);
    for (String service : services) {
      if (!loader.loadClass(service).isAssignableFrom(type)) {
        throw new IncompatibleClassChangeError("It does not implement " + service);
      }
    }
    return type;
  }

  /** What takes the place of a jar's component that cannot be used. */
  static Extension failed(Extension component, String cause) {
    return new InJar(
        new UnreadableComponent(component.name(), cause), component.plugin().orElseThrow());
  }

  private record InJar(Extension component, String jar) implements Extension {
    @Override
    public String name() {
      return component.name();
    }

    @Override
    public String build() {
      return component.build();
    }

    @Override
    public Optional<String> plugin() {
      return Optional.of(jar);
    }

    @Override
    public <T> Optional<T> as(Class<T> type) {
      return component.as(type);
    }

    @Override
    public Optional<PluginFailure> failureAs(Class<?> type) {
      return component
          .failureAs(type)
          .map(
              failure ->
                  failure.plugin().equals(jar)
                      ? failure
                      : new PluginFailure(failure.plugin() + " in " + jar, failure.cause()));
    }
  }
}
