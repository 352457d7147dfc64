package dev.batchscope.analysis.model;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the readers found of some types of damage, and where they looked for it. */
public final class DamageReport {
  private final List<Damage.Type> types;
  private final List<Damage> found;
  private final List<Source> sources;
  private final boolean hasUnreadInput;

  private DamageReport(
      List<Damage.Type> types, List<Damage> found, List<Source> sources, boolean hasUnreadInput) {
    this.hasUnreadInput = hasUnreadInput;
    this.types = types;
    this.found = found;
    this.sources = sources;
  }

  public static DamageReport of(Case opened, List<Damage.Type> types) {
    return new DamageReport(
        types,
        opened.damage().stream().filter(damage -> types.contains(damage.type())).toList(),
        Stream.of(opened.allLogs(), opened.stores(), opened.dumps(), opened.companions())
            .<Source>flatMap(List::stream)
            .toList(),
        opened.damage().stream()
            .anyMatch(
                damage ->
                    damage.type() == Damage.Type.UNREADABLE
                        || damage.type() == Damage.Type.LEFT_IN_ARCHIVE));
  }

  /**
   * A rule of damage says nothing about a case that holds no input in which such damage can occur.
   */
  public static Targets<DamageReport> targets(Damage.Type... types) {
    return targets(List.of(types), DamageReport::concernsAnInput);
  }

  /** The same for damage that any input can have. */
  public static Targets<DamageReport> targetsInAnyInput(Damage.Type... types) {
    return targets(List.of(types), report -> true);
  }

  private static Targets<DamageReport> targets(
      List<Damage.Type> types, Predicate<DamageReport> applies) {
    return new Targets<>(
        "",
        opened -> applies.test(of(opened, types)),
        (opened, progress) -> List.of(new Targets.Target<>(of(opened, types), Subject.NONE, "")),
        "");
  }

  private boolean concernsAnInput() {
    return !found.isEmpty()
        || sources.stream()
            .map(Source::damageSearch)
            .anyMatch(search -> types.stream().anyMatch(search::concerns));
  }

  public boolean hasUnreadInput() {
    return hasUnreadInput;
  }

  /** The damaged places of a type, in the order in which they were met. */
  public List<Damage> places(Damage.Type type) {
    return found.stream().filter(damage -> damage.type() == type).toList();
  }

  /** The names of the sources that could not be searched for a type, by the reason. */
  public Map<String, List<String>> unsearched(Damage.Type type) {
    Map<String, List<String>> names = new TreeMap<>();
    for (Source source : sources) {
      Optional.ofNullable(source.damageSearch().gaps().get(type))
          .ifPresent(
              reason ->
                  names.computeIfAbsent(reason, unused -> new ArrayList<>()).add(source.name()));
    }
    return names;
  }

  /** The damaged file, within the subject of the source that it belongs to, if one was read. */
  public Subject subjectOf(Damage damage) {
    String file = damage.file();
    String folder = file.substring(0, Math.max(0, file.lastIndexOf('/')));
    return sources.stream()
        .filter(
            source ->
                source.files().stream().anyMatch(own -> own.equals(file) || own.equals(folder)))
        .findFirst()
        .map(Source::subject)
        .orElse(Subject.NONE)
        .withName(Subject.INPUT, file);
  }
}
