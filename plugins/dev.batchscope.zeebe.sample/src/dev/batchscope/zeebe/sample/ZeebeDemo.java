package dev.batchscope.zeebe.sample;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.service.Demo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** The data that {@code demo} opens. */
@Component
public final class ZeebeDemo implements Demo {
  @Override
  public String edition() {
    return "zeebe3";
  }

  @Override
  public void write(Path folder, Progress progress) throws IOException {
    Scenario.named("demo").write(folder, 36 * Bytes.MIB, 1, progress);
    Files.writeString(folder.resolve("gateway-0-jobstreams.json"), SupportStories.splitStreams());
  }
}
