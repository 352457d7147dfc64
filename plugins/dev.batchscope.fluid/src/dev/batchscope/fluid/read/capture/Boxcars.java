package dev.batchscope.fluid.read.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.input.FoundJson;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.input.JsonFinder;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Replica;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Takes the messages out of the boxcars that routerlicious writes to Kafka. */
public final class Boxcars {
  private static final int FIRST_RECORDS_SAMPLED = 8;

  private Boxcars() {}

  public static void read(Captures captures, Intake intake) {
    Map<Log, Log> counted =
        intake.replicas().stream().collect(Collectors.toMap(Replica::log, Replica::counted));
    for (Log carrier :
        intake.logs().stream().map(log -> counted.getOrDefault(log, log)).distinct().toList()) {
      if (carriesBoxcars(carrier)) {
        List<String> names = List.of(carrier.name());
        Index spool =
            intake
                .cache()
                .index(
                    captures.recipe("boxcars"),
                    carrier.index(),
                    index ->
                        MessageSpool.write(
                            index,
                            names,
                            intake,
                            deliveries -> unload(carrier, deliveries, intake.progress())));
        captures.add(
            new MessageSpool(spool),
            new Captures.Origin(carrier.name(), names, Optional.of(carrier)));
      }
    }
  }

  private static boolean carriesBoxcars(Log carrier) {
    long count = carrier.index().rows(Records.LAYOUT);
    return LongStream.concat(
            LongStream.range(0, FIRST_RECORDS_SAMPLED), LongStream.of(count / 2, count - 1))
        .filter(row -> row >= 0 && row < count)
        .distinct()
        .filter(
            row ->
                carrier
                    .carried(row)
                    .filter(value -> new String(value, ISO_8859_1).contains("boxcar"))
                    .isPresent())
        .anyMatch(row -> new Boxcar(carrier, row).isOne);
  }

  private static List<Damage> unload(
      Log carrier, Consumer<Delivery> deliveries, Progress progress) {
    var damage = new DamageList();
    Records records = carrier.records();
    progress.begin("Sorting the boxcars of " + carrier.name());
    for (long row = 0; row < records.count(); row++) {
      progress.check();
      var boxcar = new Boxcar(carrier, row);
      for (Delivery delivery : boxcar.found) {
        deliveries.accept(
            new Delivery(
                new Document(boxcar.tenant, boxcar.id, delivery.document().raw()),
                delivery.message()));
      }
      for (JsonFinder.Trouble trouble : boxcar.troubles) {
        boolean large = trouble == JsonFinder.Trouble.TOO_LARGE;
        damage.add(
            new Damage(
                large ? Damage.Type.BEYOND_LIMIT : Damage.Type.BROKEN_TEXT,
                carrier.name(),
                -1,
                "A message in the boxcar at offset "
                    + records.position(row)
                    + (large ? " is too long or too deep" : " cannot be decoded")
                    + ", and is left out."));
      }
    }
    return damage.all();
  }

  /** What one Kafka record holds. Older servers put each element in a string. */
  private static final class Boxcar implements JsonFinder.Listener {
    private final String carrier;
    final List<Delivery> found = new ArrayList<>();
    final List<JsonFinder.Trouble> troubles = new ArrayList<>();
    String tenant = "";
    String id = "";
    boolean isOne;

    Boxcar(Log carrier, long row) {
      this.carrier = carrier.name();
      byte[] value = carrier.carried(row).orElse(new byte[0]);
      if (value.length > 0 && value[0] == '{') {
        try {
          JsonFinder.search(
              UTF_8.newDecoder().decode(ByteBuffer.wrap(value)).toString(), Delivery.SHAPE, this);
        } catch (CharacterCodingException notText) {
          troubles.add(JsonFinder.Trouble.BROKEN);
        }
      }
    }

    @Override
    public void found(FoundJson value) throws IOException {
      Delivery.of(value, carrier, -1).ifPresent(found::add);
      tenant = value.around().getOrDefault("tenantId", tenant);
      id = value.around().getOrDefault("documentId", id);
    }

    @Override
    public void trouble(JsonFinder.Trouble trouble, long offset, long line) {
      troubles.add(trouble);
    }

    @Override
    public void noted(String parent, String name, String value) {
      if (parent.isEmpty()) {
        tenant = name.equals("tenantId") ? value : tenant;
        id = name.equals("documentId") ? value : id;
        isOne |= name.equals("type") && value.equals("boxcar");
      }
    }
  }
}
