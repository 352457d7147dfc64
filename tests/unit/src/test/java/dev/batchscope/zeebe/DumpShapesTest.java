package dev.batchscope.zeebe;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Dump;
import dev.batchscope.support.Product;
import dev.batchscope.zeebe.dump.StreamDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic actuator dumps as they get saved, and JSON that only looks like one. */
class DumpShapesTest {
  private static final String NO_STREAMS = "{'remote':[],'client':[]}";

  @TempDir Path folder;

  private Path save(String name, String json) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
  }

  @Test
  void aFolderNamesTheNodeAlsoWhenItsFileIsGivenByItself() throws IOException {
    try (Case opened =
        Product.open(
            save("broker-0/jobstreams.json", NO_STREAMS),
            save("broker-1/jobstreams.json", NO_STREAMS),
            save("gateway/client.json", "[]"))) {
      assertEquals(
          List.of("broker-0", "broker-1", "gateway"),
          opened.dumps().stream().map(Dump::node).toList());
      assertEquals(
          List.of("broker-0/jobstreams.json", "broker-1/jobstreams.json", "client.json"),
          opened.dumps().stream().map(Dump::name).toList());
    }
  }

  @Test
  void aGatewaysEmptyRemoteListSaysNothingOfItsClients() throws IOException {
    try (Case opened = Product.open(save("gateway-0-remote.json", "[]"))) {
      assertEquals(Optional.empty(), opened.dumps(StreamDump.class).get(0).client());
    }
  }

  @Test
  void anUnknownStateOrRoleIsNamedAndAnotherLetterCaseIsRead() throws IOException {
    JsonNode report =
        Product.json(
            "analyze",
            save(
                "cluster.json",
                "{'brokers':[{'id':0,'partitions':[{'id':1,'state':'Active'},{'id':2,'state':'DOZING'}]}]}"),
            save("broker-0.json", "{'1':{'role':'leader'},'2':{}}"));
    assertEquals(List.of("1", "0"), report.at("/tables/replicas").findValuesAsText("active"));
    assertEquals(List.of("1", "0"), report.at("/tables/replicas").findValuesAsText("leaders"));
    assertMentions(report.get("skipped"), "unknown state 'DOZING'", "has no role");
  }

  @Test
  void otherListsOfBrokersAreNoClusterDump() throws IOException {
    Path topology =
        save(
            "status.json",
            "{'brokers':[{'nodeId':0,'partitions':[{'partitionId':1,'role':'LEADER'}]}]}");
    Path settings = save("settings.json", "{'brokers':['one:9092']}");
    assertMentions(
        Product.run("analyze", topology, settings).err(),
        "zbctl status",
        "settings.json: No format");
  }

  @Test
  void aDumpBeyondTheLimitIsNamedAsSuch() throws IOException {
    assertMentions(
        Product.run("analyze", save("big.json", NO_STREAMS + " ".repeat(16 << 20))).err(),
        "larger than the 16 MiB");
  }
}
