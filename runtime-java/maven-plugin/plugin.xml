<?xml version="1.0" encoding="UTF-8"?>
<!-- The descriptor that Maven reads. It is written by hand so that building Weft downloads nothing. -->
<plugin>
  <name>Weft Maven plugin</name>
  <description>Weaves the methods that are declared to throw kilim.Pausable.</description>
  <groupId>weft</groupId>
  <artifactId>weft-maven-plugin</artifactId>
  <version>@VERSION@</version>
  <goalPrefix>kilim</goalPrefix>
  <mojos>
    <mojo>
      <goal>weave</goal>
      <description>Weaves the main classes, then the test classes.</description>
      <implementation>weft.maven.WeaveMojo</implementation>
      <language>java</language>
      <phase>process-test-classes</phase>
      <requiresDependencyResolution>test</requiresDependencyResolution>
      <requiresProject>true</requiresProject>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>args</name>
          <type>java.lang.String</type>
          <editable>true</editable>
          <description>Further arguments for the weft command, quoted as in an argument file.</description>
        </parameter>
        <parameter>
          <name>in</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The main classes: a folder or a jar.</description>
        </parameter>
        <parameter>
          <name>out</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The folder for the main classes that weaving changes.</description>
        </parameter>
        <parameter>
          <name>tin</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The test classes: a folder or a jar.</description>
        </parameter>
        <parameter>
          <name>tout</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The folder for the test classes that weaving changes.</description>
        </parameter>
        <parameter>
          <name>jdk</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The JDK that the classes were compiled against.</description>
        </parameter>
        <parameter>
          <name>compileClassPath</name>
          <type>java.util.List</type>
          <editable>false</editable>
        </parameter>
        <parameter>
          <name>testClassPath</name>
          <type>java.util.List</type>
          <editable>false</editable>
        </parameter>
        <parameter>
          <name>phase</name>
          <type>java.lang.String</type>
          <editable>false</editable>
        </parameter>
        <parameter>
          <name>testsAreSkipped</name>
          <type>boolean</type>
          <editable>false</editable>
        </parameter>
      </parameters>
      <configuration>
        <args implementation="java.lang.String" default-value="-q">${kilim.args}</args>
        <in implementation="java.io.File" default-value="${project.build.outputDirectory}">${kilim.in}</in>
        <out implementation="java.io.File" default-value="${project.build.outputDirectory}">${kilim.out}</out>
        <tin implementation="java.io.File" default-value="${project.build.testOutputDirectory}">${kilim.tin}</tin>
        <tout implementation="java.io.File" default-value="${project.build.testOutputDirectory}">${kilim.tout}</tout>
        <jdk implementation="java.io.File" default-value="${java.home}">${kilim.jdk}</jdk>
        <compileClassPath implementation="java.util.List" default-value="${project.compileClasspathElements}"/>
        <testClassPath implementation="java.util.List" default-value="${project.testClasspathElements}"/>
        <phase implementation="java.lang.String" default-value="${mojoExecution.lifecyclePhase}"/>
        <testsAreSkipped implementation="boolean" default-value="${maven.test.skip}"/>
      </configuration>
    </mojo>
  </mojos>
</plugin>
