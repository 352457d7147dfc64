package dev.batchscope.cli;

import dev.batchscope.core.plugin.PluginFolder;
import dev.batchscope.report.PluginList;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
    name = "plugins",
    description =
        "Lists the plugins that were loaded, and those that failed with the cause. BATCHSCOPE_PLUGINS names their folder.")
final class PluginsCommand implements Command {
  private final Context context;
  @Mixin private final ReportOptions report = new ReportOptions();

  PluginsCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    report.check(List.of());
    report.write(
        "Batchscope plugins",
        PluginList.of(context.services().extensions(), PluginFolder.ofUser().path()),
        context.console());
    return Cli.DONE;
  }
}
