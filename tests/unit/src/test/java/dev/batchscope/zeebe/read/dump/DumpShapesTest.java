package dev.batchscope.zeebe.read.dump;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Dump;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
      assertEquals(Optional.empty(), opened.sources(StreamDump.class).get(0).client());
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
    try (Case opened = Product.open(topology, settings)) {
      assertEquals(
          List.of(TopologyDump.class), opened.dumps().stream().map(Object::getClass).toList());
      assertMentions(opened.damage(), "settings.json", "No format");
    }
  }

  private static final String STREAMS =
      "{'remote':[{'jobType':'prüfen','metadata':{'worker':'w','timeout':'PT1S','fetchVariables':[]},\n'consumers':[\n{'id':'1','receiver':'g'}]}],'client':[]}";

  private static List<String> unreadable(Path file) {
    try (Case opened = Product.open(Samples.of("healthy"), file)) {
      assertEquals(List.of(), opened.dumps());
      return opened.damage().stream()
          .filter(damage -> damage.type() == Damage.Type.UNREADABLE)
          .map(Damage::detail)
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "HTTP/1.1 200 \r\nContent-Type: application/json\r\n\r\n%s",
        "Here it is:\n```json\n%s\n```\nThanks",
        "```%s```",
        "[me@host ~]$ curl localhost:9600/actuator/jobstreams\n%s[me@host ~]$ ",
        "\n\n  %s%%\n"
      })
  void aDumpIsReadFromTheTextAroundItInEveryMarkedEncoding(String wrapper) throws IOException {
    for (Charset charset :
        List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      Path file =
          Files.writeString(
              folder.resolve(charset + ".txt"),
              '\ufeff' + wrapper.formatted(STREAMS.replace('\'', '"')),
              charset);
      assertEquals("prüfen", Product.json("analyze", file).at("/jobStreams/0/jobType").asText());
    }
  }

  @Test
  void aDumpThatCannotBeReadIsUnreadableWithItsCause() throws IOException {
    assertMentions(
        unreadable(save("null.json", STREAMS.replace("'prüfen'", "null"))), "lacks its jobType");
    assertMentions(unreadable(save("two.json", STREAMS + STREAMS)), "one of several");
    assertMentions(
        unreadable(save("quoted.txt", "> " + STREAMS.replace("\n", "\n> "))),
        "no line starts with its JSON");
    assertMentions(
        unreadable(save("broken.json", "HTTP/1.1 200\n\n" + STREAMS.replace("'id'", "id"))),
        "broken in line 5");
    assertMentions(
        unreadable(save("error.json", "{'status':404,'path':'/actuator/cluster'}")), "error 404");
    assertMentions(
        unreadable(
            Files.writeString(
                folder.resolve("latin.json"),
                STREAMS.replace('\'', '"'),
                StandardCharsets.ISO_8859_1)),
        "UTF-8");
  }

  @Test
  void noCutOfADumpIsReadAsAWholeOne() throws IOException {
    var random = new Random(1);
    String pretty = Product.parse(STREAMS.replace('\'', '"')).toPrettyString();
    for (int round = 0; round < 60; round++) {
      int cut = 1 + random.nextInt(pretty.length() - 1);
      Path file =
          save(
              "broker-" + round + ".json",
              round % 2 == 0 ? pretty.substring(0, cut) : pretty.substring(cut));
      assertEquals(2, Product.run("analyze", file).status(), Files.readString(file));
    }
    assertEquals(0, Product.run("analyze", save("whole.json", pretty)).status());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'role':'user','text':'a'}\n{'role':'system','text':'b'}\n",
        "{'1':{'role':'admin'}}",
        "[{'jobType':'ship','count':3}]",
        "{'client':['a'],'n':1}",
        "{'role': broken"
      })
  void otherJsonWithTheSameWordsIsLeftToOtherFormats(String json) throws IOException {
    Path file = save("other.jsonl", json);
    assertEquals(
        List.of(), unreadable(file).stream().filter(reason -> reason.contains("dump")).toList());
    Product.Output output = Product.run("analyze", file);
    assertEquals(2, output.status());
    assertFalse(output.err().contains("actuator dump"), output.err());
  }

  @Test
  void aDumpBeyondTheLimitIsNamedAsSuch() throws IOException {
    assertMentions(
        Product.run("analyze", save("big.json", NO_STREAMS + " ".repeat(16 << 20))).err(),
        "larger than the 16 MiB");
  }
}
