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

  <artifactId>flink-reuse-arguments</artifactId>
  <description>The options of run and explain, for the launcher and for the JVM that it starts.</description>

  <properties>
    <main.release>8</main.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
