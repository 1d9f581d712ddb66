# weft-gradle-plugin.jar. It is built only when it is asked for, against the jars of an installed Gradle.

GRADLE ?= $(shell command -v gradle)
gradle_jars = $(dir $(realpath $(GRADLE)))../lib
gradle_plugin_path = $(tools_work)/classes:$(gradle_jars)/*:$(gradle_jars)/plugins/*
gradle_plugin_files := $(call files_of,gradle-plugin)
CLEANFILES += $(call jars_named,weft-gradle-plugin)

# Gradle's jars are not free of warnings.
weft-gradle-plugin.jar: $(gradle_plugin_files) $(tools_work)/classes.stamp
	@test -f '$(GRADLE)' || { echo 'the Gradle plugin needs gradle on PATH, or GRADLE=path/to/gradle' >&2; exit 1; }
	$(AM_V_at)$(call compile_jar,gradle-plugin,$(gradle_plugin_path),-Xlint:-path -Xlint:-classfile -proc:none)
	$(AM_V_GEN)$(PACK_JAR) $@ $(java_work)/gradle-plugin/jar

weft-gradle-plugin-sources.jar: $(gradle_plugin_files)
	$(AM_V_GEN)$(call pack_sources,gradle-plugin)

weft-gradle-plugin-javadoc.jar: $(gradle_plugin_files) weft-gradle-plugin.jar
	$(AM_V_GEN)$(call pack_javadoc,gradle-plugin,$(gradle_plugin_path))
