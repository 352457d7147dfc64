package dev.batchscope.zeebe.model.stream;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Words;
import dev.batchscope.zeebe.model.stream.Registration.Standing;
import dev.batchscope.zeebe.read.dump.StreamDump;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares the streams that gateways hold with those that brokers know. */
public final class Registrations {
  private static final int MAX_NAMED = 20;

  private final List<StreamDump> dumps;
  private final SortedSet<String> connectedBrokers = new TreeSet<>();
  private final Map<String, String> brokerOfFile = new HashMap<>();
  private final Map<String, Set<String>> streamsByBroker = new TreeMap<>();
  private final Map<String, Registration> byId = new LinkedHashMap<>();
  private final SortedSet<String> absentGateways = new TreeSet<>();

  Registrations(List<StreamDump> dumps) {
    this.dumps = dumps;
    dumps.forEach(
        dump -> held(dump).forEach(stream -> connectedBrokers.addAll(stream.connectedTo())));
    identifyBrokers();
    dumps.forEach(dump -> held(dump).forEach(stream -> addHeld(dump.node(), stream)));
    addUnheld();
  }

  public List<Registration> all() {
    return List.copyOf(byId.values());
  }

  public List<Registration> with(Standing standing) {
    return byId.values().stream().filter(one -> one.byBroker().containsValue(standing)).toList();
  }

  /** Why a broker may lack a stream unnoticed. */
  public Optional<String> gapForMissing() {
    return absentBrokers()
        .or(
            () ->
                Optional.of(askFor("every gateway"))
                    .filter(unused -> dumps.stream().allMatch(dump -> held(dump).isEmpty())));
  }

  /** Why a broker may keep a dead stream unnoticed. */
  public List<String> gapsForOrphaned() {
    return Stream.concat(
            Stream.of(
                    "Ask for /actuator/jobstreams of gateway "
                        + Words.listed(List.copyOf(absentGateways), MAX_NAMED)
                        + ". If it no longer runs, its streams are orphaned.")
                .filter(unused -> !absentGateways.isEmpty()),
            absentBrokers().stream())
        .toList();
  }

  private Optional<String> absentBrokers() {
    List<String> absent =
        connectedBrokers.stream().filter(broker -> !streamsByBroker.containsKey(broker)).toList();
    return absent.isEmpty()
        ? Optional.empty()
        : Optional.of(askFor("broker " + Words.listed(absent, MAX_NAMED)));
  }

  private static String askFor(String nodes) {
    return "Ask for /actuator/jobstreams of "
        + nodes
        + ". Name each file after its node, such as broker-0.json, or use --node.";
  }

  private static List<StreamDump.JobStream> held(StreamDump gateway) {
    return gateway.client().orElse(List.of());
  }

  private static List<StreamDump.JobStream> served(StreamDump broker) {
    return broker.remote().orElse(List.of());
  }

  private static Stream<StreamDump.Consumer> consumers(StreamDump broker) {
    return served(broker).stream().flatMap(stream -> stream.consumers().stream());
  }

  /** Where the names of two nodes give one id, as in two zones, neither is taken for it. */
  private void identifyBrokers() {
    Map<String, List<StreamDump>> candidates = new HashMap<>();
    dumps.forEach(
        dump ->
            dump.brokerId(connectedBrokers)
                .ifPresent(
                    id -> candidates.computeIfAbsent(id, unused -> new ArrayList<>()).add(dump)));
    candidates.forEach(
        (id, same) -> {
          if (same.stream().map(StreamDump::node).distinct().count() == 1) {
            same.forEach(dump -> brokerOfFile.put(dump.name(), id));
            streamsByBroker.put(
                id,
                same.stream()
                    .flatMap(Registrations::consumers)
                    .map(StreamDump.Consumer::id)
                    .collect(toSet()));
          }
        });
  }

  private String brokerOf(StreamDump dump) {
    return brokerOfFile.getOrDefault(dump.name(), dump.node());
  }

  private Map<String, Standing> standingsOf(String id, String jobType, String gateway) {
    return byId.computeIfAbsent(
            id, unused -> new Registration(id, jobType, gateway, new HashMap<>()))
        .byBroker();
  }

  private void addHeld(String gateway, StreamDump.JobStream stream) {
    Map<String, Standing> standings =
        standingsOf(stream.serverStreamId(), stream.jobType(), gateway);
    streamsByBroker.forEach(
        (broker, known) -> {
          Standing unknown =
              stream.connectedTo().contains(broker) ? Standing.MISSING : Standing.NOT_CONNECTED;
          standings.put(broker, known.contains(stream.serverStreamId()) ? Standing.OK : unknown);
        });
    stream.connectedTo().forEach(broker -> standings.putIfAbsent(broker, Standing.NOT_CHECKED));
  }

  /** Adds the streams that brokers serve and no gateway's dump holds. */
  private void addUnheld() {
    Set<String> held = Set.copyOf(byId.keySet());
    Set<String> dumpedGateways = new HashSet<>();
    dumps.stream()
        .filter(dump -> dump.client().isPresent())
        .forEach(dump -> dumpedGateways.addAll(List.of(dump.node(), brokerOf(dump))));
    dumps.stream()
        .flatMap(Registrations::consumers)
        .filter(consumer -> held.contains(consumer.id()))
        .forEach(consumer -> dumpedGateways.add(consumer.receiver()));
    for (StreamDump dump : dumps) {
      for (StreamDump.JobStream stream : served(dump)) {
        stream.consumers().stream()
            .filter(consumer -> !held.contains(consumer.id()))
            .forEach(
                consumer -> {
                  boolean isChecked = dumpedGateways.contains(consumer.receiver());
                  standingsOf(consumer.id(), stream.jobType(), consumer.receiver())
                      .put(brokerOf(dump), isChecked ? Standing.ORPHANED : Standing.NOT_CHECKED);
                  if (!isChecked) {
                    absentGateways.add(consumer.receiver());
                  }
                });
      }
    }
  }
}
