<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product application="org.eclipse.e4.ui.workbench.swt.E4Application" name="Batchscope">
      <property name="appName" value="Batchscope"/>
      <property name="applicationXMI" value="dev.batchscope.ui/Application.e4xmi"/>
      <property name="cssTheme" value="dev.batchscope.ui.light"/>
    </product>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <theme id="dev.batchscope.ui.light" label="Light" basestylesheeturi="css/light.css"/>
    <theme id="dev.batchscope.ui.dark" label="Dark" basestylesheeturi="css/dark.css"/>
  </extension>
</plugin>
