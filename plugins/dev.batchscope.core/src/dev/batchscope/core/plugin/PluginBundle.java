package dev.batchscope.core.plugin;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Lazy;
import dev.batchscope.core.cache.Builds;
import dev.batchscope.core.service.Extension;
import dev.batchscope.core.service.Extensions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.stream.Stream;

/**
 * A bundle that may declare components.
 *
 * @param place its jar or its folder
 * @param classes loads its classes, as the front end's runtime does
 */
public record PluginBundle(Path place, Classes classes) {
  /** Loads a class by name. */
  public interface Classes {
    Class<?> load(String name) throws ClassNotFoundException;
  }

  /** The entries of this process's class path. */
  public static List<PluginBundle> onClassPath() {
    ClassLoader loader = PluginBundle.class.getClassLoader();
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty() && new File(entry).exists())
        .map(entry -> new PluginBundle(Path.of(entry), loader::loadClass))
        .toList();
  }

  /**
   * The components of some bundles, by the names of their classes, so that no runtime's order
   * counts.
   */
  public static Extensions extensionsOf(List<PluginBundle> bundles) {
    return new Extensions(() -> List.copyOf(componentsOf(bundles).values()));
  }

  /** The same, and after them those of the user's jars. Of two with one name, the second fails. */
  public static Extensions extensionsOf(List<PluginBundle> bundles, PluginFolder folder) {
    return new Extensions(
        () -> {
          Map<String, Extension> byName = new LinkedHashMap<>(componentsOf(bundles));
          for (Extension added : folder.components(name -> loadFromAny(bundles, name))) {
            Extension first = byName.putIfAbsent(added.name(), added);
            if (first != null) {
              String name = added.name() + " in " + added.plugin().orElseThrow();
              byName.put(
                  name,
                  PluginFolder.failed(
                      added,
                      first.plugin().orElse("Batchscope") + " has a class of that name already."));
            }
          }
          return List.copyOf(byName.values());
        });
  }

  private static Map<String, Extension> componentsOf(List<PluginBundle> bundles) {
    Map<String, Extension> byName = new TreeMap<>();
    bundles.forEach(
        bundle -> bundle.components().forEach(one -> byName.putIfAbsent(one.name(), one)));
    return byName;
  }

  private static Class<?> loadFromAny(List<PluginBundle> bundles, String name)
      throws ClassNotFoundException {
    for (PluginBundle bundle : bundles) {
      try {
        return bundle.classes().load(name);
      } catch (ClassNotFoundException elsewhere) {
        // Each bundle sees only its own classes, and those that it requires.
      }
    }
    throw new ClassNotFoundException(name);
  }

  private List<Extension> components() {
    var build = new Lazy<>(() -> Builds.of(place));
    try (BundleFiles files = BundleFiles.open(place)) {
      List<Extension> components = new ArrayList<>();
      for (String descriptor : descriptorsIn(files)) {
        List<ComponentDescriptor> declared =
            files.text(descriptor).map(ComponentDescriptor::allIn).orElse(List.of());
        declared.forEach(one -> components.add(new DeclaredComponent(one, classes, build)));
        if (declared.isEmpty()) {
          components.add(
              new UnreadableComponent(
                  place.getFileName() + "/" + descriptor,
                  "The manifest names this descriptor, but it is missing or declares no class."));
        }
      }
      return components;
    } catch (IOException failure) {
      return List.of(
          new UnreadableComponent(
              String.valueOf(place.getFileName()),
              "The bundle cannot be read: " + InputException.reason(failure) + "."));
    }
  }

  /** None for a bundle that does not build on ours, since Eclipse has components of its own. */
  private static List<String> descriptorsIn(BundleFiles files) throws IOException {
    Attributes headers = files.headers();
    String declared = headers.getValue("Service-Component");
    if (declared == null
        || Stream.of("Bundle-SymbolicName", "Require-Bundle", "Import-Package")
            .noneMatch(
                name -> Objects.toString(headers.getValue(name)).contains("dev.batchscope."))) {
      return List.of();
    }
    List<String> paths = new ArrayList<>();
    for (String clause : declared.split(",", -1)) {
      String path = clause.strip();
      if (path.contains("*")) {
        paths.addAll(files.matching(path));
      } else if (!path.isEmpty()) {
        paths.add(path);
      }
    }
    return paths;
  }
}
