package dev.batchscope;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import dev.batchscope.core.plugin.BundleFiles;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The layout of docs/architecture.md, checked on the compiled classes. */
class ArchitectureTest {
  private static final String OURS = "dev.batchscope.";
  private static final Path PLUGINS = Product.ROOT.resolve("plugins");

  /** Each bundle, with the others that it may use besides {@code core}. */
  private static final Map<String, List<String>> BUNDLES =
      Map.ofEntries(
          Map.entry("core", List.of()),
          Map.entry("replay", List.of()),
          Map.entry("report", List.of()),
          Map.entry("rocksdb", List.of()),
          Map.entry("sql", List.of("report")),
          Map.entry("analysis", List.of("replay")),
          Map.entry("cli", List.of("replay", "report")),
          Map.entry("ui", List.of("analysis", "replay", "report")),
          Map.entry("kafka", List.of("replay")),
          Map.entry("fluid", List.of("replay")),
          Map.entry("zeebe", List.of("rocksdb")),
          Map.entry("zeebe.model", List.of("replay", "rocksdb", "zeebe")),
          Map.entry("zeebe.engine", List.of("replay", "rocksdb", "zeebe", "zeebe.model")),
          Map.entry("zeebe.analysis", List.of("replay", "zeebe", "zeebe.model", "zeebe.engine")),
          Map.entry("zeebe.sample", List.of("rocksdb", "zeebe", "zeebe.model", "zeebe.engine")));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ArchitectureTest::isProductCode)
          .importPackages("dev.batchscope");

  /** Tests share the product's packages, so a class is told by where its source lies. */
  private static boolean isProductCode(Location location) {
    String address = location.asURI().toString();
    String source =
        address.substring(address.lastIndexOf("dev/batchscope/")).replaceFirst("[$.].*", ".java");
    return BUNDLES.keySet().stream()
        .anyMatch(bundle -> Files.exists(PLUGINS.resolve(OURS + bundle + "/src/" + source)));
  }

  /** Empty for the class of a library. */
  private static String bundleOf(JavaClass type) {
    return BUNDLES.keySet().stream()
        .filter(bundle -> type.getBaseComponentType().getName().startsWith(OURS + bundle + "."))
        .max(Comparator.comparingInt(String::length))
        .orElse("");
  }

  private static DescribedPredicate<JavaClass> lieIn(Collection<String> bundles) {
    return describe("lie in " + bundles, type -> bundles.contains(bundleOf(type)));
  }

  private static String[] inEachSystem(String words) {
    return Stream.of("zeebe", "kafka", "fluid")
        .flatMap(
            system -> Stream.of(words.split(" ")).map(word -> OURS + system + ".." + word + ".."))
        .toArray(String[]::new);
  }

  static Set<String> bundles() {
    return new TreeSet<>(BUNDLES.keySet());
  }

  @Test
  void everyBundleIsChecked() {
    assertEquals(
        bundles(),
        Stream.of(PLUGINS.toFile().list())
            .filter(name -> name.startsWith(OURS))
            .map(name -> name.substring(OURS.length()))
            .collect(toSet()));
    assertEquals(bundles(), PRODUCT.stream().map(ArchitectureTest::bundleOf).collect(toSet()));
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching(OURS + "(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void aBundleUsesOnlyThoseBelowIt(String bundle) {
    Set<String> forbidden = bundles();
    forbidden.removeAll(List.of("core", bundle));
    forbidden.removeAll(BUNDLES.get(bundle));
    noClasses()
        .that(lieIn(List.of(bundle)))
        .should()
        .dependOnClassesThat(lieIn(forbidden))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "read, model rules tables query simulate",
    "model, rules tables query simulate",
    "rules, query simulate",
    "simulate, rules tables query"
  })
  void eachLayerOfASystemUsesOnlyThoseBelowIt(String layer, String above) {
    noClasses()
        .that()
        .resideInAnyPackage(inEachSystem(layer))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(inEachSystem(above))
        .check(PRODUCT);
  }

  @Test
  void zeebesRulesAskTheModelsAndNoReader() {
    noClasses()
        .that()
        .resideInAPackage(OURS + "zeebe.analysis..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(OURS + "zeebe.read..", OURS + "zeebe.model.data..")
        .check(PRODUCT);
  }

  @Test
  void theWindowsModelKnowsNoWidget() {
    noClasses()
        .that()
        .resideInAPackage(OURS + "ui.model..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse.swt..", "org.eclipse.jface..")
        .check(PRODUCT);
  }

  @Test
  void theWindowsWidgetsKnowNoModel() {
    noClasses()
        .that()
        .resideInAPackage(OURS + "ui.widget..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(OURS + "ui.model..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheWindowUsesEclipseAndOsgi() {
    noClasses()
        .that()
        .resideOutsideOfPackage(OURS + "ui..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.eclipse..")
                .or(resideInAPackage("org.osgi.."))
                .and(
                    DescribedPredicate.not(
                        resideInAPackage("org.osgi.service.component.annotations"))))
        .check(PRODUCT);
  }

  @Test
  void nothingOpensANetworkConnection() {
    // A URL or URI may name a file of the installation. It must not be opened.
    noClasses()
        .should()
        .dependOnClassesThat(
            describe(
                "belong to the network",
                (JavaClass type) ->
                    type.getName()
                        .matches(
                            "javax?\\.(net|rmi)\\.(?!UR[LI]$|URLDecoder$|URLClassLoader$).*|java\\.nio\\.channels\\..*(Socket|Datagram).*")))
        .orShould()
        .callMethod(URL.class, "openConnection")
        .orShould()
        .callMethod(URL.class, "openStream")
        .check(PRODUCT);
  }

  @Test
  void sharedBundlesNameNoSystem() {
    noClasses()
        .that(lieIn(List.of("core", "analysis", "replay", "report", "sql", "cli", "ui")))
        .should(
            ArchConditions.have(
                describe("a system's name in a text or a name", ArchitectureTest::namesASystem)))
        .check(PRODUCT);
  }

  private static boolean namesASystem(JavaClass type) {
    try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
      String content = new String(in.readAllBytes(), ISO_8859_1).toLowerCase(Locale.ROOT);
      return Stream.of("zeebe", "kafka", "fluid").anyMatch(content::contains);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void everyExportNamesItsFriends(String bundle) throws IOException {
    try (BundleFiles files = BundleFiles.open(PLUGINS.resolve(OURS + bundle))) {
      String exports = Objects.toString(files.headers().getValue("Export-Package"), "");
      assertFalse(exports.replaceAll("[\\w.]+;x-friends:=\"[^\"]+\"", "").contains(OURS), exports);
    }
  }
}
