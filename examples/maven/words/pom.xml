<?xml version="1.0" encoding="UTF-8"?>
<!-- A library with pausable methods. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>parent</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>words</artifactId>
</project>
