package ForeignLibraries;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes the native libraries of other platforms from the jars of each built product. */
public final class ForeignLibraries {
  private static final Pattern NATIVE = Pattern.compile("\\.(so|so_\\w+|dll|dylib|jnilib|a)$");

  /** How the libraries spell each of Tycho's platforms in their paths. */
  private static final Map<String, String> OWN =
      Map.of(
          "linux/gtk/x86_64", "linux[-_/](amd64|x86[-_]64)|linux64\\.so",
          "linux/gtk/aarch64", "linux[-_/](aarch64|arm64)(?!-musl)",
          "win32/win32/x86_64", "(?<!dar)(win|win32|windows)[-_/](amd64|x86[-_]64)|win64",
          "macosx/cocoa/x86_64", "(darwin|mac|osx)[-_/](x86[-_]64|universal)",
          "macosx/cocoa/aarch64", "(darwin|mac|osx)[-_/](aarch64|arm64|universal)");

  private ForeignLibraries() {}

  /** The argument is the folder that holds a product for each platform. */
  public static void main(String[] arguments) throws IOException {
    Path products = Path.of(arguments[0]);
    for (Map.Entry<String, String> platform : OWN.entrySet()) {
      Path product = products.resolve(platform.getKey());
      if (Files.isDirectory(product)) {
        // Eclipse's bundles come for one platform each.
        for (Path jar :
            filesIn(product, Pattern.compile("plugins.(?!org\\.eclipse)[^/]*\\.jar$"))) {
          keepOnly(Pattern.compile(platform.getValue(), Pattern.CASE_INSENSITIVE), jar);
        }
      }
    }
  }

  private static void keepOnly(Pattern own, Path jar) throws IOException {
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      List<Path> libraries = filesIn(entries.getPath("/"), NATIVE);
      List<Path> foreign =
          libraries.stream().filter(library -> !own.matcher(library.toString()).find()).toList();
      if (!libraries.isEmpty() && libraries.size() != foreign.size() + 1) {
        throw new IllegalStateException(
            jar + " should have one library for its platform among " + libraries + ".");
      }
      for (Path library : foreign) {
        Files.delete(library);
      }
    }
  }

  private static List<Path> filesIn(Path folder, Pattern name) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> name.matcher(path.toString()).find()).toList();
    }
  }
}
