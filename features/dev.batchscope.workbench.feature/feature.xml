<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.batchscope.workbench.feature" label="Batchscope Workbench" version="0.1.0.qualifier">
  <description>The workbench, the command line and their core.</description>
  <license>Apache-2.0</license>

  <plugin id="dev.batchscope.core" version="0.0.0"/>
  <plugin id="dev.batchscope.rocksdb" version="0.0.0"/>
  <plugin id="dev.batchscope.replay" version="0.0.0"/>
  <plugin id="dev.batchscope.analysis" version="0.0.0"/>
  <plugin id="dev.batchscope.report" version="0.0.0"/>
  <plugin id="dev.batchscope.sql" version="0.0.0"/>
  <plugin id="dev.batchscope.cli" version="0.0.0"/>
  <plugin id="dev.batchscope.ui" version="0.0.0"/>

  <!-- Needed at run time, though no mandatory requirement pulls them in. -->
  <plugin id="org.eclipse.equinox.launcher" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.simpleconfigurator" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.event" version="0.0.0"/>
  <plugin id="org.eclipse.swt.svg" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.workbench.addons.swt" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.workbench.renderers.swt" version="0.0.0"/>
  <plugin id="org.eclipse.e4.core.di.extensions.supplier" version="0.0.0"/>
  <plugin id="org.apache.felix.scr" version="0.0.0"/>
  <plugin id="org.apache.batik.util" version="0.0.0"/>
  <plugin id="org.apache.batik.constants" version="0.0.0"/>
  <plugin id="org.apache.batik.i18n" version="0.0.0"/>
  <plugin id="org.eclipse.swt.gtk.linux.x86_64" os="linux" ws="gtk" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.swt.gtk.linux.aarch64" os="linux" ws="gtk" arch="aarch64" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.swt.gtk" os="linux" ws="gtk" version="0.0.0"/>
  <plugin id="org.eclipse.swt.win32.win32.x86_64" os="win32" ws="win32" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.swt.win32" os="win32" ws="win32" version="0.0.0"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.x86_64" os="macosx" ws="cocoa" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.aarch64" os="macosx" ws="cocoa" arch="aarch64" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.workbench.renderers.swt.cocoa" os="macosx" ws="cocoa" version="0.0.0"/>
</feature>
