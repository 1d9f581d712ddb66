<?xml version="1.0" encoding="UTF-8"?>
<!-- A program that calls the pausable methods of both libraries. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>parent</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>app</artifactId>

  <dependencies>
    <dependency>
      <groupId>example</groupId>
      <artifactId>words</artifactId>
      <version>1.0</version>
    </dependency>
    <dependency>
      <groupId>example</groupId>
      <artifactId>vendor-woven</artifactId>
      <version>1.0</version>
    </dependency>
  </dependencies>
</project>
