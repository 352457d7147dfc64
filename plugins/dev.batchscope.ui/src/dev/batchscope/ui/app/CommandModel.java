package dev.batchscope.ui.app;

import java.util.EnumMap;
import java.util.Map;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MBindingTable;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.e4.ui.model.application.commands.MHandler;
import org.eclipse.e4.ui.model.application.commands.MKeyBinding;
import org.eclipse.e4.ui.model.application.ui.menu.MHandledMenuItem;
import org.eclipse.e4.ui.model.application.ui.menu.MMenu;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuSeparator;
import org.eclipse.e4.ui.workbench.modeling.EModelService;

/**
 * Adds each command to the application's model, with its handler, its key binding and its menu
 * item.
 */
final class CommandModel {
  private CommandModel() {}

  static void install(MApplication application, EModelService models) {
    MBindingTable bindings = models.createModelElement(MBindingTable.class);
    bindings.setBindingContext(application.getRootContext().get(0));
    MMenu bar = models.createModelElement(MMenu.class);
    bar.setElementId("menuBar");
    Map<WindowCommand.Menu, MMenu> menus = new EnumMap<>(WindowCommand.Menu.class);
    for (WindowCommand own : WindowCommand.values()) {
      MCommand command = models.createModelElement(MCommand.class);
      command.setElementId(own.id());
      command.setCommandName(own.label.replace("&", ""));
      application.getCommands().add(command);
      MHandler handler = models.createModelElement(MHandler.class);
      handler.setCommand(command);
      handler.setObject(new CommandHandler(own, application.getContext()));
      application.getHandlers().add(handler);
      if (!own.keys.isEmpty()) {
        MKeyBinding binding = models.createModelElement(MKeyBinding.class);
        binding.setCommand(command);
        binding.setKeySequence(own.keys);
        bindings.getBindings().add(binding);
      }
      addItem(
          menus.computeIfAbsent(own.menu, unused -> addMenu(bar, own.menu, models)),
          own,
          command,
          models);
    }
    application.getBindingTables().add(bindings);
    application.getChildren().get(0).setMainMenu(bar);
  }

  private static MMenu addMenu(MMenu bar, WindowCommand.Menu own, EModelService models) {
    MMenu menu = models.createModelElement(MMenu.class);
    menu.setElementId(own.name());
    menu.setLabel(own.label());
    bar.getChildren().add(menu);
    return menu;
  }

  private static void addItem(
      MMenu menu, WindowCommand own, MCommand command, EModelService models) {
    if (own.startsGroup) {
      menu.getChildren().add(models.createModelElement(MMenuSeparator.class));
    }
    MHandledMenuItem item = models.createModelElement(MHandledMenuItem.class);
    item.setLabel(own.label);
    item.setCommand(command);
    menu.getChildren().add(item);
  }
}
