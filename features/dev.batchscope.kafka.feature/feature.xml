<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.batchscope.kafka.feature" label="Batchscope for Kafka" version="0.1.0.qualifier">
  <description>The reader, analyzers and simulator for Kafka.</description>
  <license>Apache-2.0</license>

  <plugin id="dev.batchscope.kafka" version="0.0.0"/>
</feature>
