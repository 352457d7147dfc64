package dev.batchscope.zeebe.engine.rebuild;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Ref;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.References;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.engine.step.Shapes;
import dev.batchscope.zeebe.model.fields.DeploymentResourceValue;
import dev.batchscope.zeebe.model.fields.VariableDocumentValue;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A batch that is in no log, rebuilt from the engine's rules. */
public record Rebuilt(SizeRule rule, List<Part> parts) {
  /** A payload in a record: {@code resource 'a.bpmn'} or {@code variable 'x'}. */
  public record Carried(String label, long bytes) {
    private static final String VARIABLE = "variable '";

    /** The variable's name, or empty for a resource. */
    public Optional<String> variable() {
      return label.startsWith(VARIABLE)
          ? Optional.of(label.substring(VARIABLE.length(), label.length() - 1))
          : Optional.empty();
    }
  }

  /** A run of equal records. {@code length} is that of the metadata and the value of one. */
  public record Part(Kind kind, long count, long length, List<Carried> payloads) {
    /** The payloads of a number of its records. Those of one name and size count as copies. */
    public List<Anatomy.Piece> pieces(long records) {
      return payloads.stream()
          .filter(payload -> payload.bytes() >= Payloads.DEFAULT_FLOOR)
          .map(
              payload ->
                  new Anatomy.Piece(
                      payload.label(), payload.hashCode(), records, records * payload.bytes()))
          .toList();
    }

    private Part resized(long records, Predicate<Carried> isReferred, double scale) {
      long resized = length;
      List<Carried> held = new ArrayList<>();
      for (Carried payload : payloads) {
        if (payload.bytes() < Payloads.DEFAULT_FLOOR) {
          held.add(payload);
        } else if (isReferred.test(payload)) {
          resized -= payload.bytes() - References.REFERENCE_BYTES;
        } else {
          long bytes = Math.round(payload.bytes() * scale);
          held.add(new Carried(payload.label(), bytes));
          resized += bytes - payload.bytes();
        }
      }
      return new Part(kind, records, resized, held);
    }

    public long payloadBytes() {
      return payloads.stream().mapToLong(Carried::bytes).sum();
    }
  }

  public static Rebuilt of(Shapes shapes, List<PlannedRecord> records) {
    return new Rebuilt(SizeRule.of(shapes.version()), List.of()).plus(shapes, records, 1);
  }

  /** This batch followed by some records, each of which is repeated a number of times. */
  public Rebuilt plus(Shapes shapes, List<PlannedRecord> records, long times) {
    Stream<Part> more =
        records.stream()
            .filter(record -> times > 0)
            .map(
                record ->
                    new Part(
                        record.kind(),
                        times,
                        shapes.lengthOf(record.value()),
                        carriedIn(record.value())));
    return new Rebuilt(rule, Stream.concat(parts.stream(), more).toList());
  }

  public long records() {
    return parts.stream().mapToLong(Part::count).sum();
  }

  public long charged() {
    return rule.batchCharge(
        parts.stream().mapToLong(part -> part.count() * rule.recordCharge(part.length())).sum());
  }

  /** What it would be charged if it only referred to payloads that an earlier record holds. */
  public long chargedWithReferences() {
    return with(Referring.LOG, 1).charged();
  }

  /** The same batch with references in place of some copies, and the other payloads scaled. */
  public Rebuilt with(Referring referring, double scale) {
    Set<Carried> written = new HashSet<>();
    List<Part> changed = new ArrayList<>();
    for (Part part : parts) {
      Predicate<Carried> isReferred =
          payload ->
              referring == Referring.LOG
                  || (referring.reaches(part.kind()) && written.contains(payload));
      // Of a run of equal records, only the first can hold the first copy.
      long leading =
          referring == Referring.BATCH && part.count() > 1 && !written.containsAll(part.payloads())
              ? 1
              : part.count();
      changed.add(part.resized(leading, isReferred, scale));
      written.addAll(part.payloads());
      if (leading < part.count()) {
        changed.add(part.resized(part.count() - leading, isReferred, scale));
      }
    }
    return new Rebuilt(rule, changed);
  }

  /** The same batch with a short reference in place of each value of some variables. */
  public Rebuilt keepingOutside(Set<String> variables) {
    return new Rebuilt(
        rule,
        parts.stream()
            .map(
                part -> {
                  Map<Boolean, List<Carried>> outside =
                      part.payloads().stream()
                          .collect(
                              Collectors.partitioningBy(
                                  payload ->
                                      payload.variable().filter(variables::contains).isPresent()));
                  return new Part(
                      part.kind(),
                      part.count(),
                      part.length()
                          - outside.getOrDefault(true, List.of()).stream()
                              .mapToLong(
                                  payload ->
                                      Math.max(0, payload.bytes() - References.EXTERNAL_BYTES))
                              .sum(),
                      outside.getOrDefault(false, List.of()));
                })
            .toList());
  }

  /**
   * The largest of the chunks into which it would be cut, without a continuation. A record is never
   * cut.
   */
  public Rebuilt largestChunk(Chunker chunker) {
    Rebuilt largest = new Rebuilt(rule, List.of());
    List<Part> chunk = new ArrayList<>();
    long charges = 0;
    long records = 0;
    for (Part part : parts) {
      long each = rule.recordCharge(part.length());
      for (long left = part.count(); left > 0; ) {
        long room =
            Math.min(
                chunker.maxRecords() - records,
                (chunker.maxBytes() - rule.batchCharge(charges)) / each);
        if (room < 1 && records > 0) {
          chunk = new ArrayList<>();
          charges = 0;
          records = 0;
          continue;
        }
        long taken = Math.max(1, Math.min(left, room));
        chunk.add(new Part(part.kind(), taken, part.length(), part.payloads()));
        charges += taken * each;
        records += taken;
        left -= taken;
        largest =
            rule.batchCharge(charges) > largest.charged()
                ? new Rebuilt(rule, List.copyOf(chunk))
                : largest;
      }
    }
    return largest;
  }

  public long neededLimit() {
    return charged() + rule.reserve();
  }

  /** The payload that takes the most bytes over all its copies. */
  public Optional<Carried> heaviestPayload() {
    return payloadsByWeight().stream().findFirst();
  }

  /** Those that take the most bytes over all their copies come first. */
  public List<Carried> payloadsByWeight() {
    Map<Carried, Long> totals = new LinkedHashMap<>();
    parts.forEach(
        part ->
            part.payloads()
                .forEach(
                    payload -> totals.merge(payload, payload.bytes() * part.count(), Long::sum)));
    return totals.entrySet().stream()
        .sorted(Map.Entry.<Carried, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A long run of equal records is one block. */
  public Anatomy anatomy(Limit limit) {
    List<Anatomy.Block> blocks =
        parts.stream()
            .map(
                part ->
                    new Anatomy.Block(
                        (part.count() > 1 ? Words.number(part.count()) + " × " : "")
                            + part.kind().label(),
                        part.count() * rule.recordCharge(part.length()),
                        part.pieces(part.count()),
                        Ref.NONE))
            .toList();
    return new Anatomy(
        "The refused batch, rebuilt",
        List.of(
            new Anatomy.Bar(Words.count(records(), "record"), charged(), limit.bytes(), blocks)));
  }

  public List<Part> partsWith(Carried payload) {
    return parts.stream().filter(part -> part.payloads().contains(payload)).toList();
  }

  /** The resources and variables of a value as it is stored. */
  public static List<Carried> carriedIn(Value value) {
    List<Carried> found = new ArrayList<>();
    for (Value.Member member : value.members()) {
      if (!(member.value() instanceof Value.Binary binary)) {
        found.addAll(carriedIn(member.value()));
      } else if (member.name().equals(DeploymentResourceValue.RESOURCE.name())) {
        found.add(
            new Carried(
                "resource '" + DeploymentResourceValue.RESOURCE_NAME.find(value).orElse("") + "'",
                binary.value().remaining()));
      } else if (member.name().equals(VariableValue.VALUE.name())) {
        found.add(
            new Carried(
                "variable '" + VariableValue.NAME.find(value).orElse("") + "'",
                binary.value().remaining()));
      } else if (member.name().equals(VariableDocumentValue.VARIABLES.name())) {
        Documents.split(binary)
            .forEach(
                variable ->
                    found.add(new Carried("variable '" + variable.name() + "'", variable.bytes())));
      }
    }
    return found;
  }
}
