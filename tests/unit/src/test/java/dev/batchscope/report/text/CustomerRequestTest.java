package dev.batchscope.report.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CustomerRequestTest {
  @Test
  void eachMissingThingIsAskedForOnceAndWithoutOurOptions() {
    try (Case opened = Product.open(Samples.logOnly("healthy"))) {
      Result result = Product.SERVICES.analyze(opened, Options.DEFAULTS, new Progress());
      String request = CustomerRequest.of(result).orElseThrow();
      Reports.assertMentions(
          request,
          "- a snapshot folder\n",
          "- /actuator/jobstreams (port 9600)",
          "which exists from Zeebe 8.4.0\n");
      assertEquals(request.lines().count(), request.lines().distinct().count());
      assertFalse(request.contains("--"), request);
    }
    assertEquals(
        Optional.empty(),
        CustomerRequest.of(
            Result.builder().notChecked("some", "The format does not tell.").build()));
  }
}
