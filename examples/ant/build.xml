<?xml version="1.0" encoding="UTF-8"?>
<!-- ant -Dweft.home=PREFIX [weave | weave-with-java] run -->
<project name="countdown" default="weave">
  <property name="weft.home" location="/usr/local"/>
  <property name="runtime.jar" location="${weft.home}/share/java/weft-runtime.jar"/>

  <path id="program">
    <pathelement location="classes"/>
    <pathelement location="${runtime.jar}"/>
  </path>

  <target name="compile">
    <mkdir dir="classes"/>
    <javac srcdir="src" destdir="classes" classpathref="program" debug="true" includeantruntime="false"/>
  </target>

  <target name="weave" depends="compile">
    <exec executable="${weft.home}/bin/weft" failonerror="true">
      <env key="JAVA_HOME" value="${java.home}"/>
      <arg value="-cp"/>
      <arg pathref="program"/>
      <arg line="-d classes classes"/>
    </exec>
  </target>

  <!-- The task that Kilim's users have. Only its class path is new. -->
  <target name="weave-with-java" depends="compile">
    <java classname="kilim.tools.Weaver" fork="yes" failonerror="true">
      <classpath>
        <pathelement location="${weft.home}/share/java/weft-tools.jar"/>
        <path refid="program"/>
      </classpath>
      <arg value="-x"/>
      <arg value="ExInvalid|test"/>
      <arg value="-d"/>
      <arg value="./classes"/>
      <arg line="./classes"/>
    </java>
  </target>

  <target name="run">
    <java classname="Countdown" classpathref="program" fork="yes" failonerror="true"/>
  </target>
</project>
