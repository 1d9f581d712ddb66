<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is clang-format's job. These checks are about meaning and names. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="FileLength">
    <property name="max" value="900"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MissingJavadocType"/>
    <property name="files" value="[/\\](tests|examples)[/\\]"/>
  </module>
  <module name="TreeWalker">
    <!-- "// checkstyle: allow CheckName" on the line, or on the line before, with the reason. -->
    <module name="SuppressWithNearbyCommentFilter">
      <property name="commentFormat" value="checkstyle: allow (\w+)"/>
      <property name="checkFormat" value="$1"/>
      <property name="influenceFormat" value="1"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="OuterTypeFilename"/>
    <module name="MissingJavadocType"/>
    <module name="ModifierOrder"/>
    <module name="ArrayTypeStyle"/>
    <module name="UpperEll"/>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock">
      <property name="exceptionVariableName" value="expected|ignored"/>
    </module>
    <module name="EqualsHashCode"/>
    <module name="CovariantEquals"/>
    <module name="FallThrough"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="NoFinalizer"/>
  </module>
</module>
