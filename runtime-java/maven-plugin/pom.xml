<?xml version="1.0" encoding="UTF-8"?>
<!-- For local.mk, which sets revision and weft.work, to fetch Maven's API and to write the plugin's descriptor.
     The POM that is published comes from install/into-maven. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>weft</groupId>
  <artifactId>weft-maven-plugin</artifactId>
  <version>${revision}</version>
  <packaging>maven-plugin</packaging>
  <name>Weft Maven plugin</name>
  <description>Weaves the methods that are declared to throw kilim.Pausable.</description>

  <properties>
    <maven.api.version>3.6.3</maven.api.version>
    <plugin.tools.version>3.13.1</plugin.tools.version>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <prerequisites>
    <maven>${maven.api.version}</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin.tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src</sourceDirectory>
    <directory>${weft.work}</directory>
    <outputDirectory>${weft.work}/jar</outputDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin.tools.version}</version>
        <configuration>
          <goalPrefix>kilim</goalPrefix>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
