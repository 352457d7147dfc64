package dev.batchscope.fluid.read.capture;

import dev.batchscope.core.Words;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Log;
import dev.batchscope.fluid.read.log.DocumentIndexer;
import dev.batchscope.fluid.read.log.FluidLog;
import dev.batchscope.fluid.read.stream.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the captures of a case, and adds them as logs once it is known which are copies. */
public final class Captures implements AutoCloseable {
  /** Topics may carry any number of documents, and each log takes some memory. */
  private static final int MAX_DOCUMENTS = 10_000;

  /**
   * Where messages were spooled from.
   *
   * @param files the names that the spool's messages and damage refer to
   * @param carrier the log whose records are the boxcars, if it is no file
   */
  record Origin(String name, List<String> files, Optional<Log> carrier) {}

  private record Spooled(
      Origin origin, MessageSpool spool, MessageSpool.Part part, String name, long lostMessages) {
    /** The raw and the sequenced messages of a document are read or left out together. */
    String documentKey() {
      return part.document().id().isEmpty() ? name : part.document().identity();
    }
  }

  private final Intake intake;
  private final List<MessageSpool> spools = new ArrayList<>();
  private final List<Spooled> spooled = new ArrayList<>();
  private final List<Capture> captures = new ArrayList<>();
  private final List<Index> indexes = new ArrayList<>();
  private boolean handedOver;

  public Captures(Intake intake) {
    this.intake = intake;
  }

  String recipe(String step) {
    return "fluid " + step + " " + intake.payloadFloor();
  }

  void add(Capture capture) {
    captures.add(capture);
    closeOnFailure(capture.index());
  }

  void closeOnFailure(Index index) {
    indexes.add(index);
  }

  /** Takes over a spool, with the damage that was met while it was filled. */
  void add(MessageSpool spool, Origin origin) {
    spools.add(spool);
    List<Damage> damage = DamageNotes.readNamed(spool.index(), origin.files());
    damage.forEach(intake::add);
    long lost = lostMessages(damage);
    Map<String, List<Document>> byId =
        spool.parts().stream()
            .map(MessageSpool.Part::document)
            .collect(Collectors.groupingBy(Document::id));
    for (MessageSpool.Part part : spool.parts()) {
      Document document = part.document();
      List<Document> namesakes = byId.getOrDefault(document.id(), List.of());
      boolean alone = origin.carrier().isEmpty() && spool.parts().size() == 1;
      String name =
          origin.name()
              + (namesakes.stream().allMatch(other -> other.tenant().equals(document.tenant()))
                  ? ""
                  : "/" + document.tenant())
              + (alone || document.id().isEmpty() ? "" : "/" + document.id())
              + (document.raw() && !namesakes.stream().allMatch(Document::raw) ? " (raw)" : "");
      spooled.add(new Spooled(origin, spool, part, name, lost));
    }
  }

  static long lostMessages(List<Damage> damage) {
    return damage.stream()
        .filter(
            one -> one.type() == Damage.Type.BROKEN_TEXT || one.type() == Damage.Type.BEYOND_LIMIT)
        .mapToLong(Damage::places)
        .sum();
  }

  public void addLogs() {
    Map<String, Long> bytes =
        spooled.stream()
            .filter(one -> !one.part.document().id().isEmpty())
            .collect(
                Collectors.toMap(
                    Spooled::documentKey, one -> one.part.bytes(), Math::max, TreeMap::new));
    Set<String> leftOut =
        bytes.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .skip(MAX_DOCUMENTS)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    Map<Origin, Long> unread = new LinkedHashMap<>();
    for (Spooled one : spooled) {
      if (leftOut.contains(one.documentKey())) {
        unread.merge(one.origin, 1L, Long::sum);
      } else {
        add(unpack(one));
      }
    }
    unread.forEach(
        (origin, count) ->
            intake.add(
                new Damage(
                    Damage.Type.BEYOND_LIMIT,
                    origin.files().get(0),
                    -1,
                    "The inputs hold "
                        + Words.count(bytes.size(), "document")
                        + ", and the "
                        + Words.number(MAX_DOCUMENTS)
                        + " with the most bytes are unpacked. "
                        + Words.number(count)
                        + " of those in "
                        + origin.name()
                        + " are not checked. Open fewer partitions at a time.",
                    count)));
    List<FluidLog> logs = new ArrayList<>();
    for (SameDocument copies : SameDocument.among(captures, intake.progress())) {
      logs.addAll(new DocumentLogs(copies, this, intake).make());
    }
    handedOver = true;
    logs.forEach(intake::add);
  }

  private Capture unpack(Spooled one) {
    Optional<Log> carrier = one.origin.carrier();
    // Damage in a document of a topic is that document's, and not the whole partition's.
    List<String> files = carrier.isPresent() ? List.of(one.name) : one.origin.files();
    Consumer<Consumer<Message>> messages = taker -> one.spool.read(one.part, files, taker);
    return new Capture(
        one.name,
        one.part.document(),
        index(one.spool, one.part, files),
        files,
        carrier
            .map(log -> Stream.concat(Stream.of(log.name()), log.files().stream()).toList())
            .orElse(List.of()),
        carrier.isPresent(),
        one.lostMessages,
        messages);
  }

  Index index(MessageSpool spool, MessageSpool.Part part, List<String> files) {
    return intake
        .cache()
        .index(
            recipe("document " + part.firstRow()),
            spool.index(),
            index -> {
              try (var document = new DocumentIndexer(index, intake.payloadFloor())) {
                spool.read(
                    part,
                    files,
                    message -> {
                      intake.progress().check();
                      document.add(message);
                    });
                DamageNotes.writeNamed(index, files, document.finish());
              }
            });
  }

  @Override
  public void close() {
    spools.forEach(MessageSpool::close);
    if (!handedOver) {
      indexes.forEach(Index::close);
    }
  }
}
