package dev.batchscope.zeebe.analysis.tables;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.FlowChart;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamPictureTest {
  @Test
  void gatewaysAreListedWithTheirWorkersAndEqualBrokersAreFolded() {
    Path dumps = RealData.fault("zeebe/three-gateways");
    JsonNode tables = Product.json("analyze", dumps).get("tables");
    Map<String, Integer> streams =
        Reports.items(tables.get("streamsByNode"))
            .collect(
                toMap(
                    row -> row.get("node").asText(),
                    row -> row.get("observed").asInt(),
                    Integer::sum));
    assertEquals(
        Set.of("gateway-0", "gateway-1", "gateway-2", "broker-0, broker-1, broker-2"),
        streams.keySet());
    assertEquals(
        List.of(24, 17, 5),
        Stream.of(0, 1, 2).map(number -> streams.get("gateway-" + number)).toList());
    assertEquals(
        Reports.sum(tables.get("streamsByNode"), "workers"),
        Reports.sum(tables.get("streamWorkers"), "workers"));
    Reports.assertMentions(tables.get("streamWorkers"), "<default> x9");
    try (Case opened = Product.open(dumps)) {
      var picture =
          (FlowChart)
              Product.SERVICES.analyze(opened, Options.DEFAULTS, new Progress()).charts().stream()
                  .filter(chart -> chart.id().equals("streamsByNode/archive"))
                  .findFirst()
                  .orElseThrow();
      assertEquals(
          List.of(List.of(7L, 5L, 7L, 3L, 6L, 1L), List.of(7L, 1L, 7L, 1L, 6L, 1L)),
          picture.panels().stream()
              .map(panel -> panel.links().stream().map(FlowChart.Link::lines).toList())
              .toList());
    }
  }
}
