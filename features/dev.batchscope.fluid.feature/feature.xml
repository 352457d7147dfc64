<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.batchscope.fluid.feature" label="Batchscope for Fluid Framework" version="0.1.0.qualifier">
  <description>The readers, analyzers and simulator for Fluid Framework.</description>
  <license>Apache-2.0</license>

  <plugin id="dev.batchscope.fluid" version="0.0.0"/>
</feature>
