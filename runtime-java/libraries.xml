<?xml version="1.0" encoding="UTF-8"?>
<!-- What weft-test and weft-servlet are compiled against. Users bring their own. JDK 8 must be able to read each jar,
     which rules out Mockito 5 and Servlet 6: tests/frameworks runs both jars with those. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>weft</groupId>
  <artifactId>libraries</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>jakarta.servlet</groupId><artifactId>jakarta.servlet-api</artifactId><version>5.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-api</artifactId><version>5.11.2</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId><artifactId>mockito-core</artifactId><version>4.11.0</version>
    </dependency>
  </dependencies>
</project>
