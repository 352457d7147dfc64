<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.batchscope</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>dev.batchscope.ui</artifactId>
  <packaging>eclipse-plugin</packaging>

  <build>
    <!-- The window shows the manual offline. -->
    <resources>
      <resource>
        <directory>${root}/docs</directory>
        <targetPath>manual</targetPath>
      </resource>
    </resources>
  </build>
</project>
