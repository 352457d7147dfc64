package dev.batchscope.ui;

import dev.batchscope.ui.model.OpenCase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.workbench.IWorkbench;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;

/** The menu's commands. */
public final class Handlers {
  private Handlers() {}

  public static final class OpenFile {
    @Execute
    public void execute(Shell shell, OpenCase model) {
      var dialog = new FileDialog(shell, SWT.OPEN | SWT.MULTI);
      dialog.setText("Open archives or files");
      if (dialog.open() != null) {
        model.open(
            Stream.of(dialog.getFileNames())
                .map(Path.of(dialog.getFilterPath())::resolve)
                .toList());
      }
    }
  }

  public static final class OpenFolder {
    @Execute
    public void execute(Shell shell, OpenCase model) {
      var dialog = new DirectoryDialog(shell);
      dialog.setText("Open a data directory, a partition or a snapshot");
      String folder = dialog.open();
      if (folder != null) {
        model.open(List.of(Path.of(folder)));
      }
    }
  }

  public static final class OpenDemo {
    @Execute
    public void execute(OpenCase model) {
      model.openDemo();
    }
  }

  public static final class CloseCase {
    @Execute
    public void execute(OpenCase model) {
      model.close();
    }
  }

  public static final class Quit {
    @Execute
    public void execute(IWorkbench workbench) {
      workbench.close();
    }
  }
}
