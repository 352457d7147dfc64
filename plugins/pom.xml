<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.batchscope</groupId>
    <artifactId>batchscope</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>plugins</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>dev.batchscope.core</module>
    <module>dev.batchscope.replay</module>
    <module>dev.batchscope.analysis</module>
    <module>dev.batchscope.report</module>
    <module>dev.batchscope.cli</module>
    <module>dev.batchscope.rocksdb</module>
    <module>dev.batchscope.zeebe</module>
    <module>dev.batchscope.zeebe.engine</module>
    <module>dev.batchscope.zeebe.sample</module>
    <module>dev.batchscope.fluid</module>
    <module>dev.batchscope.kafka</module>
    <module>dev.batchscope.ui</module>
    <module>dev.batchscope.zeebe.analysis</module>
  </modules>

  <dependencies>
    <!-- For javac, which runs the type checks. Tycho's compiler finds these in the target platform. -->
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-ds-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <enabled>true</enabled>
          <dsVersion>1.4</dsVersion>
        </configuration>
      </plugin>
      <!-- Error Prone and NullAway are javac plugins and Tycho compiles with ecj, hence a second pass. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>type-checks</id>
            <phase>process-classes</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${quick}</skip>
              <compileSourceRoots>
                <compileSourceRoot>${project.basedir}/src</compileSourceRoot>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/error-prone</outputDirectory>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:rawtypes,unchecked</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- Our buffers all wrap whole arrays, so asking for the backing array is safe. -->
                <arg>-Xplugin:ErrorProne -Xep:ByteBufferBackingArray:OFF -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.batchscope</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
