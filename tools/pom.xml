<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.apache.flink.reuse</groupId>
    <artifactId>flink-reuse-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>flink-reuse-tools</artifactId>
  <description>The command line, the benchmarks and the tests of whole jobs.</description>
  <packaging>pom</packaging>

  <modules>
    <module>arguments</module>
    <module>benchmarks</module>
    <module>cli</module>
    <module>connector-tests</module>
    <module>embedded</module>
    <module>explain</module>
    <module>integration-tests</module>
    <module>system-tests</module>
  </modules>
</project>
