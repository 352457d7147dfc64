package dev.batchscope.zeebe.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Value;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Script;
import dev.batchscope.zeebe.read.pack.PackDecoder;
import dev.batchscope.zeebe.read.pack.PackEncoder;
import dev.batchscope.zeebe.read.pack.Secrets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No view shows a token, a claim or a password that the broker wrote. */
class SecretsTest {
  private static final String SECRET = "s3cr3tVALUE0123456789";

  @Test
  void aTokenInARejectionReasonIsInNoView() {
    Path input = RealData.fault("zeebe/token");
    for (String format : List.of("text", "jsonl", "csv")) {
      assertFalse(Product.run("records", input, "--format", format).out().contains("TOKEN123"));
    }
    Reports.assertMentions(
        Product.lines("records", input).get(0).get("rejectionReason"),
        "authorization=(masked)}]' with size: 5000000");
    try (Case opened = Product.open(input)) {
      Log log = opened.logs().get(0);
      assertTrue(latin(log.bytesOf(0)).contains("TOKEN123"));
      assertEquals(
          latin(log.bytesOf(0)).replace("JWT.eyFAKE.TOKEN123", "*".repeat(19)),
          latin(log.maskedBytesOf(0)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RecordMetadata{authorization=JWT.%s.x, intent=CREATED}",
        "RecordMetadata{authorization=AuthInfo{format=JWT, data=%s}, intent=CREATED}",
        "authorization={\"format\":\"JWT\",\"authData\":\"%s\"}, intent=CREATED",
        "value={\"username\":\"demo\",\"password\":\"a \\\" %s\"}, intent=CREATED",
        "{\\\"claims\\\":{\\\"user\\\":\\\"%s\\\"}}, intent=CREATED",
        "401 for Authorization: Bearer %s, intent=CREATED",
        "401 for Authorization: Basic %s, intent=CREATED",
        "bad token eyJhbGciOiJub25lIn0.%s. given, intent=CREATED",
        "GET https://demo:%s@example.org failed, intent=CREATED",
        "GET /x?client_secret=%s failed, intent=CREATED",
        "login with password: %s failed, intent=CREATED",
        "{\"secretKey\" : \"%s\"}, intent=CREATED",
        "ZEEBE_BROKER_DATA_BACKUP_S3_ACCESSKEY=%s, intent=CREATED",
        "connectionString: %s, intent=CREATED",
        "GET /x?api_key=%s failed, intent=CREATED",
        "password = ab,%s failed, intent=CREATED",
        "{\"token\" :  \"%s\"}, intent=CREATED",
        "amqp://user:p@%s@example.org failed, intent=CREATED"
      })
  void aSecretInAnyTextIsMaskedAndTheRestStays(String form) {
    String text = form.formatted(SECRET);
    byte[] value = PackEncoder.encode(Value.fields().put("errorMessage", text).build());
    String shown = PackDecoder.shown(value, 0, value.length).get("errorMessage").text();
    Secrets.maskValue(value, 0, value.length);

    for (String view : List.of(shown, latin(value))) {
      assertFalse(view.contains(SECRET), view);
      assertTrue(view.contains("intent=CREATED"), view);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Insufficient authorization: user 'a' lacks CREATE",
        "Expected to claim user task 7",
        "Bearer of bad news"
      })
  void proseIsLeftAlone(String text) {
    assertEquals(text, Secrets.masked(text));
  }

  @Property(seed = "1")
  void aValueHidesItsSecretsWhereverItIsCutButNotTheCustomersDocument(@ForAll long seed) {
    Value credentials =
        Value.fields()
            .put("password", SECRET)
            .put("claims", PackEncoder.packed(Value.fields().put("sub", SECRET).build()))
            .build();
    byte[] whole =
        PackEncoder.encode(
            Value.fields()
                .put(
                    "variables",
                    PackEncoder.packed(Value.fields().put("password", "theirs").build()))
                .put("users", Value.items(List.of(credentials)))
                .put("packed", PackEncoder.packed(credentials))
                .put(
                    "customHeaders",
                    Value.fields().put("url", "theirs").put("clientSecret", SECRET).build())
                .put("last", 1)
                .build());
    var random = new Random(seed);
    byte[] bytes =
        Arrays.copyOf(
            whole, random.nextInt(4) == 0 ? whole.length : 40 + random.nextInt(whole.length - 40));
    Value shown = PackDecoder.shown(bytes, 0, bytes.length);
    Secrets.maskValue(bytes, 0, bytes.length);

    for (String view : List.of(latin(PackEncoder.encode(shown)), latin(bytes))) {
      assertFalse(view.contains(SECRET.substring(0, 4)), view);
      assertTrue(view.contains("theirs"), view);
    }
  }

  @Test
  void theBytesOfRealRecordsAndRowsHoldNoTokenOrPassword() {
    long hidden = 0;
    for (String name : List.of("v8.3", "v8.6", "v8.8")) {
      try (Case opened = Product.open(RealData.zip(name))) {
        Log log = opened.logs().get(0);
        for (long row = 0; row < log.records().count(); row++) {
          hidden += Arrays.equals(log.bytesOf(row), log.maskedBytesOf(row)) ? 0 : 1;
          assertFalse(
              latin(log.maskedBytesOf(row)).matches("(?s).*(eyJ\\w{8}|\\$2a\\$10).*"),
              name + " " + row);
        }
      }
    }
    assertTrue(hidden > 0);

    Path data =
        Script.data(
            "8.8.0",
            1,
            script -> {
              script.at(0, 1);
              script.row("JOBS", Value.fields().put("password", SECRET).build(), 1);
            });
    try (Case opened = Product.open(data)) {
      Store store = opened.stores().get(0);
      try (Stream<StoreRow> rows =
          store.rows(
              store.families().stream()
                  .filter(family -> family.name().equals("JOBS"))
                  .findFirst()
                  .orElseThrow())) {
        StoreRow user = rows.findFirst().orElseThrow();
        assertEquals(
            latin(user.bytes()).replace(SECRET, "*".repeat(SECRET.length())),
            latin(user.maskedBytes()));
        assertTrue(latin(user.bytes()).contains(SECRET));
      }
    }
  }

  private static String latin(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
