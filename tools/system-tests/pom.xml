<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.apache.flink.reuse</groupId>
    <artifactId>flink-reuse-tools</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>flink-reuse-system-tests</artifactId>
  <description>Tests of the command line, a real cluster and a user's Maven project.</description>

  <!-- Stock Flink only: the job in src/main knows nothing of this project. -->
  <dependencies>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
