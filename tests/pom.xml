<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.batchscope</groupId>
    <artifactId>batchscope</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>tests</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>unit</module>
    <module>benchmarks</module>
    <module>dev.batchscope.ui.tests</module>
  </modules>
</project>
