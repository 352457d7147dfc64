package dev.batchscope.zeebe.read;

import dev.batchscope.core.service.SystemProfile;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.pack.PayloadFinder;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The advice and columns that are Zeebe's own. */
@Component
public final class ZeebeProfile implements SystemProfile {
  @Override
  public String system() {
    return ZeebeLog.SYSTEM;
  }

  @Override
  public List<String> promisedLists() {
    return List.of("jobStreams");
  }

  @Override
  public Optional<String> settingToKeepOutside(String noun) {
    return Optional.of("externalize").filter(unused -> noun.equals(PayloadFinder.VARIABLE));
  }

  @Override
  public String remedyForResending(String noun) {
    return noun.equals(PayloadFinder.RESOURCE)
        ? "Deploy a file only when it has changed. Applications that deploy at every start write it to the log each time, though no new version results."
        : SystemProfile.super.remedyForResending(noun);
  }
}
