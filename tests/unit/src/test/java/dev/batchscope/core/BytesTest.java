package dev.batchscope.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.batchscope.support.Reports;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "4194304",
        "4MiB",
        "4MB",
        " 4 mb ",
        "4096KiB",
        "4,194,304",
        "4194304 bytes",
        "4.0M"
      })
  void everySpellingOfFourMebibytesIsRead(String text) {
    assertEquals(4_194_304, Bytes.parse(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "-1",
        "4,5MB",
        "1,500MB",
        "4.194",
        "four",
        "4 bananas",
        "99999999999999999999"
      })
  void whatIsNoSizeOrIsAmbiguousIsRefusedByName(String text) {
    Reports.assertMentions(
        assertThrows(InputException.class, () -> Bytes.parse(text)).getMessage(), "'" + text + "'");
  }

  @ParameterizedTest
  @CsvSource({
    "1023, 1023 B",
    "1024, 1 KiB",
    "1000005, 977 KiB",
    "1048575, 1 MiB",
    "1040000, 1016 KiB",
    "2042992, 1.95 MiB"
  })
  void sizesAreRoundedForReading(long bytes, String shown) {
    assertEquals(shown, Bytes.rounded(bytes));
  }
}
