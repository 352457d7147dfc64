<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.batchscope</groupId>
    <artifactId>batchscope</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>product</artifactId>
  <packaging>eclipse-repository</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-p2-repository-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <skipArchive>true</skipArchive>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-p2-director-plugin</artifactId>
        <version>${tycho.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>materialize-products</goal>
            </goals>
          </execution>
          <execution>
            <id>archive</id>
            <!-- After "package", where the start script's build ends. -->
            <phase>pre-integration-test</phase>
            <goals>
              <goal>archive-products</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <!-- GNU tar would warn of it for every file. -->
          <storeCreationTime>false</storeCreationTime>
          <formats>
            <linux>tar.gz</linux>
            <macosx>tar.gz</macosx>
            <win32>zip</win32>
          </formats>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
