package dev.batchscope.core.compare;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Tells of each finding whether it is new, remains, is resolved, or could not be checked again. */
final class FindingFates {
  /** These say where something happened. The same fault may show elsewhere the next time. */
  private static final Set<String> PLACES = Set.of(Subject.NODE, Subject.PARTITION);

  /** No two captures share these ids. */
  private static final Set<String> FLEETING = Set.of("instance", "producer", "client");

  private static final Set<String> WHOLES =
      Set.of(Subject.SYSTEM, Subject.CLUSTER, "partitionGroup");

  private final Capture before;
  private final Capture after;

  /**
   * The kinds whose ids are only names of files. Where each capture has one such thing, it is the
   * same.
   */
  private final Set<String> named;

  FindingFates(Capture before, Capture after) {
    this.before = before;
    this.after = after;
    List<List<Subject.Part>> sides =
        Stream.of(before, after)
            .map(
                one ->
                    one.opened().sources(IndexedSource.class).stream()
                        .flatMap(source -> source.subject().path().stream())
                        .toList())
            .toList();
    named =
        sides.stream()
            .flatMap(List::stream)
            .filter(Subject.Part::fromFileName)
            .map(Subject.Part::kind)
            .filter(
                kind ->
                    sides.stream()
                        .allMatch(
                            parts ->
                                parts.stream()
                                        .filter(part -> part.kind().equals(kind))
                                        .map(Subject.Part::id)
                                        .distinct()
                                        .count()
                                    <= 1))
            .collect(toSet());
  }

  List<Comparison.Verdict> all() {
    List<Finding> earlier = new ArrayList<>(before.analysis().findings());
    List<Finding> later = after.analysis().findings();
    Map<String, Finding> matched = new HashMap<>();
    // The closest matches are made first, so that a loose one takes no other finding's partner.
    List<BiPredicate<Finding, Finding>> likenesses =
        List.of(
            (one, other) ->
                one.summary().equals(other.summary()) && one.reason().equals(other.reason()),
            (one, other) ->
                one.reason().equals(other.reason()) && shareASubject(one, other, this::lasting),
            (one, other) ->
                one.reason().equals(other.reason()) && shareASubject(one, other, this::essence),
            (one, other) ->
                isAlarm(one) == isAlarm(other) && shareASubject(one, other, this::essence));
    for (BiPredicate<Finding, Finding> alike : likenesses) {
      later.stream()
          .filter(finding -> !matched.containsKey(finding.ref()))
          .forEach(
              finding ->
                  earlier.stream()
                      .filter(old -> old.id().equals(finding.id()) && alike.test(old, finding))
                      .findFirst()
                      .ifPresent(
                          old -> {
                            matched.put(finding.ref(), old);
                            earlier.remove(old);
                          }));
    }
    return Stream.concat(
            later.stream()
                .map(
                    finding ->
                        verdictOnLater(finding, Optional.ofNullable(matched.get(finding.ref())))),
            earlier.stream().map(this::verdictOnEarlier))
        .toList();
  }

  private Comparison.Verdict verdictOnLater(Finding finding, Optional<Finding> earlier) {
    if (earlier.isPresent()) {
      return new Comparison.Verdict(
          Comparison.Fate.REMAINING,
          finding,
          earlier,
          earlier.get().severity() == finding.severity()
              ? ""
              : "Its severity was " + earlier.get().severity().label() + ".");
    }
    return new Comparison.Verdict(
        Comparison.Fate.NEW,
        finding,
        earlier,
        doubt(finding, after, before).isPresent()
            ? "It could not be checked before, so it may be older."
            : "");
  }

  private Comparison.Verdict verdictOnEarlier(Finding finding) {
    // Several findings of before may have become one, such as the sum beyond a rule's cap.
    Optional<Finding> successor =
        after.analysis().findings().stream()
            .filter(
                other ->
                    other.id().equals(finding.id())
                        && isAlarm(other) == isAlarm(finding)
                        && other.reason().equals(finding.reason())
                        && shareASubject(finding, other, this::essence))
            .findFirst();
    if (successor.isPresent()) {
      return new Comparison.Verdict(
          Comparison.Fate.REMAINING,
          finding,
          Optional.of(finding),
          "It goes on as " + successor.get().ref() + ".");
    }
    Optional<String> doubt = doubt(finding, before, after);
    return new Comparison.Verdict(
        doubt.isPresent() ? Comparison.Fate.UNKNOWN : Comparison.Fate.RESOLVED,
        finding,
        Optional.empty(),
        doubt.orElse(""));
  }

  /** Why the other capture's silence about a finding proves nothing. */
  private Optional<String> doubt(Finding finding, Capture own, Capture other) {
    List<Check> checks = covering(finding, other);
    if (checks.isEmpty()) {
      return Optional.of("Its check was not made, since the inputs lack what it is about.")
          .filter(unused -> !Failure.isReportedBy(finding));
    }
    if (checks.stream().anyMatch(check -> check.outcome() == Check.Outcome.FAILED)) {
      return Optional.of("Its check failed.");
    }
    // Rules share an id, and a gap that did not keep this finding from being raised does not hide
    // it.
    Set<String> harmless =
        covering(finding, own).stream().flatMap(check -> check.gaps().stream()).collect(toSet());
    Set<Subject> present = sourcesOf(other, finding).collect(toSet());
    return checks.stream()
        .flatMap(check -> check.gaps().stream())
        .filter(gap -> !harmless.contains(gap))
        .findFirst()
        .or(
            () ->
                sourcesOf(own, finding)
                    .filter(
                        source ->
                            !present.contains(source)
                                && finding.subjects().stream()
                                    .anyMatch(subject -> covers(source, subject)))
                    .findFirst()
                    .map(
                        source ->
                            "The inputs lack the data of "
                                + source.describe()
                                + " that showed it."))
        .or(
            () ->
                Optional.of("Some of the inputs could not be read.")
                    .filter(
                        unused ->
                            own.opened().unread().isEmpty() && !other.opened().unread().isEmpty()));
  }

  private List<Check> covering(Finding finding, Capture capture) {
    return capture.analysis().checks().stream()
        .filter(
            check ->
                check.id().equals(finding.id())
                    && finding.subjects().stream()
                        .anyMatch(subject -> covers(lasting(check.subject()), subject)))
        .toList();
  }

  /**
   * What a capture has logs or states of. Only the sort in which the finding's evidence lies
   * counts.
   */
  private Stream<Subject> sourcesOf(Capture capture, Finding finding) {
    List<Ref> evidence = finding.evidence().stream().map(Finding.Evidence::ref).toList();
    boolean isInLogs =
        evidence.stream()
            .anyMatch(ref -> ref instanceof Ref.ToRecord || ref instanceof Ref.ToBatch);
    boolean isInStates = !isInLogs && evidence.stream().anyMatch(Ref.ToFamily.class::isInstance);
    return Stream.<Source>concat(
            capture.opened().logs().stream().filter(unused -> !isInStates),
            capture.opened().newestStores().stream().filter(unused -> !isInLogs))
        .map(source -> lasting(source.subject()))
        .filter(subject -> !subject.equals(Subject.NONE));
  }

  /**
   * Whether a subject lies within another, or holds it. A namesake of another kind does neither.
   */
  private boolean covers(Subject one, Subject other) {
    List<Subject.Part> parts = lasting(other).path();
    return parts.containsAll(one.path()) || one.path().containsAll(parts);
  }

  private static boolean isAlarm(Finding finding) {
    return finding.severity() != Severity.INFO;
  }

  private static boolean shareASubject(Finding one, Finding other, UnaryOperator<Subject> seen) {
    return !Collections.disjoint(
        one.subjects().stream().map(seen).collect(toSet()),
        other.subjects().stream().map(seen).toList());
  }

  /** A subject without the names of files, which differ between captures. */
  private Subject lasting(Subject subject) {
    return new Subject(
        subject.path().stream()
            .filter(part -> !part.kind().equals(Subject.INPUT) && !named.contains(part.kind()))
            .map(part -> new Subject.Part(part.kind(), part.id(), false))
            .toList());
  }

  /** What a finding is about, wherever it shows. */
  private Subject essence(Subject subject) {
    List<Subject.Part> parts =
        lasting(subject).path().stream().filter(part -> !FLEETING.contains(part.kind())).toList();
    boolean namesMore =
        parts.stream()
            .anyMatch(part -> !PLACES.contains(part.kind()) && !WHOLES.contains(part.kind()));
    return new Subject(
        parts.stream().filter(part -> !namesMore || !PLACES.contains(part.kind())).toList());
  }
}
