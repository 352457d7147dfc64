package dev.batchscope.zeebe.release;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A setting of a broker or gateway, with the names that it has had, the oldest first. */
public record BrokerSetting(List<Name> names) {
  /** The name to use from some releases on. */
  public record Name(String key, Releases since) {}

  public static BrokerSetting of(String key, String... firstReleases) {
    return new BrokerSetting(List.of()).renamed(key, firstReleases);
  }

  public BrokerSetting renamed(String key, String... firstReleases) {
    return new BrokerSetting(
        Stream.concat(names.stream(), Stream.of(new Name(key, Releases.of(firstReleases))))
            .toList());
  }

  /** The setting under its first name alone. */
  public BrokerSetting oldest() {
    return new BrokerSetting(names.subList(0, 1));
  }

  /** The setting under its last name alone. */
  public BrokerSetting newest() {
    return new BrokerSetting(names.subList(names.size() - 1, names.size()));
  }

  /** The releases that introduced the setting. */
  public Releases since() {
    return names.get(0).since();
  }

  /** Empty when the release does not have the setting. */
  public Optional<String> nameIn(BrokerVersion version) {
    return names.stream()
        .filter(name -> name.since().include(version))
        .reduce((older, newer) -> newer)
        .map(Name::key);
  }

  /** For a text that does not know the release: every name, with the release that it holds from. */
  public String allNames() {
    return names.get(0).key()
        + names.stream()
            .skip(1)
            .map(name -> " (from " + name.since().firsts().get(0) + ": " + name.key() + ")")
            .collect(joining());
  }
}
