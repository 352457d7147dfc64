package dev.batchscope.support;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Synthetic configuration. */
public final class Configs {
  public static final String LIMIT = "ZEEBE_BROKER_NETWORK_MAXMESSAGESIZE";
  public static final String GATEWAY_LIMIT = "ZEEBE_BROKER_GATEWAY_NETWORK_MAXMESSAGESIZE";

  private Configs() {}

  public static Path variables(String... assignments) {
    return Samples.file("broker.env", String.join("\n", assignments));
  }

  /** A broker whose gateway has the same limit. */
  public static Path limit(String size) {
    return variables(LIMIT + "=" + size, GATEWAY_LIMIT + "=" + size);
  }

  /** As {@code kubectl describe pod} prints it. */
  public static String described(
      String pod, String image, int restarts, String state, String... variables) {
    return """
        Name:             %s
        Namespace:        camunda
        Labels:           app=camunda-platform
                          app.kubernetes.io/component=zeebe-broker
        Init Containers:
          prepare:
            Image:  busybox
            Restart Count:  9
        Containers:
          main:
            Image:          %s
            State:          Waiting
              Reason:       %s
            Last State:     Terminated
              Reason:       OOMKilled
              Exit Code:    137
            Restart Count:  %d
            Environment:
              K8S_NAME:     pod (v1:metadata.name)
        %s    Mounts:
              /usr/local/zeebe/data from data (rw)
        Events:  <none>
        """
        .formatted(
            pod,
            image,
            state,
            restarts,
            Stream.of(variables)
                .map(one -> "      " + one.replaceFirst("=", ":  ") + "\n")
                .collect(joining()));
  }

  /** A folder with files, given as names and contents in turn. */
  public static Path folder(String name, String... files) {
    Path folder = Product.temporaryFolder("files").resolve(name);
    for (int at = 0; at < files.length; at += 2) {
      Path file = folder.resolve(files[at]);
      String content = files[at + 1];
      Uncheck.run(
          () ->
              Files.writeString(
                  Files.createDirectories(file.getParent()).resolve(file.getFileName()), content));
    }
    return folder;
  }
}
