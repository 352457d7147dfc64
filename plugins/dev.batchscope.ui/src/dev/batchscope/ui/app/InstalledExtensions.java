package dev.batchscope.ui.app;

import dev.batchscope.core.plugin.PluginBundle;
import dev.batchscope.core.plugin.PluginFolder;
import dev.batchscope.core.service.Extensions;
import java.util.stream.Stream;
import org.eclipse.core.runtime.FileLocator;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** The components of the bundles that are installed in the window's OSGi framework. */
public final class InstalledExtensions {
  private InstalledExtensions() {}

  public static Extensions find() {
    // Only a bundle that has been started has a context, and FileLocator's always has.
    Bundle[] installed = FrameworkUtil.getBundle(FileLocator.class).getBundleContext().getBundles();
    return PluginBundle.extensionsOf(
        Stream.of(installed)
            .filter(bundle -> bundle.getHeaders("").get("Service-Component") != null)
            .flatMap(
                bundle ->
                    FileLocator.getBundleFileLocation(bundle)
                        .map(file -> new PluginBundle(file.toPath(), bundle::loadClass))
                        .stream())
            .toList(),
        PluginFolder.ofUser());
  }
}
