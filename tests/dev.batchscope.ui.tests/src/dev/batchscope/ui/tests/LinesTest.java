package dev.batchscope.ui.tests;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a finding to the lines and the settings behind it. */
class LinesTest {
  @Test
  void aFindingLeadsToItsLineAndAnotherToItsSetting(@TempDir Path folder) throws IOException {
    String failure =
        "2026-03-03 09:0%d:00.000 [Broker-0] [zb-actors-1] [Exporter-1] WARN\n      io.camunda.zeebe.broker.exporter.search - Error on exporting record with key 2251799813685300\n"
            + "a.b.SomeException: password=Zq7 [HTTP/1.1 413 Request Entity Too Large]\n\tat a.b.Deep.down(Deep.java:7)\n";
    Files.writeString(
        folder.resolve("zeebe-0.log"),
        "2026-03-03 09:00:00.000 [] [main] [] INFO\n      io.camunda.zeebe.broker.system - Starting broker 0 version 8.5.4\n"
            + IntStream.range(1, 5).mapToObj(failure::formatted).collect(joining()));
    Files.writeString(
        folder.resolve("application.yaml"),
        "zeebe.broker:\n  cluster.clusterSize: 3\n  network.maxMessageSize: 12MB\n");
    try (var window = Window.open(folder)) {
      window.awaitText("caseLine", "limit 12 MiB (configuration)");
      window.mouse.select("summary.findings", "An exporter fails");
      window.awaitText("inspector.text", "An exporter fails");
      window.mouse.click("inspector.follow");
      window.awaitSelected("lines", "Error on exporting");
      window.awaitText("inspector.prose", "Deep.java:7");
      window.awaitText("inspector.prose", "password=(masked)");
      window.mouse.link("inspector.prose", "Explain 2251799813685300");
      window.awaitText("explain.story", "Only the application logs name the key");
      window.mouse.show("Log lines");
      window.mouse.enter("lines.filter", "starting");
      window.awaitText("lines.caption", "(1 of 5)");
      window.mouse.show("Timeline");
      window.await("the lane of known messages", () -> window.shows("timeline.lane1"));
      window.mouse.show("Summary");
      window.mouse.select("summary.findings", "The gateway's limit");
      window.awaitText("inspector.text", "gateway");
      window.mouse.click("inspector.follow");
      window.awaitSelected("settings", "maxMessageSize");
    }
  }
}
