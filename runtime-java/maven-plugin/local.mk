# weft-maven-plugin.jar. It is built only when it is asked for. Maven writes its descriptor, from the annotations.

maven_plugin_work = $(java_work)/maven-plugin
maven_plugin_pom = $(srcdir)/runtime-java/maven-plugin/pom.xml -Drevision=$(VERSION) \
	-Dweft.work='$(abs_builddir)/$(maven_plugin_work)'
maven_plugin_path = $(tools_work)/classes:$(maven_plugin_work)/libraries/*
maven_plugin_files := $(call files_of,maven-plugin)
CLEANFILES += $(call jars_named,weft-maven-plugin)

# Two runs of Maven 3.8 must not download into its local repository at once.
$(maven_plugin_work)/libraries.stamp: runtime-java/maven-plugin/pom.xml | $(java_work)/libraries.stamp
	$(AM_V_GEN)$(call fetch_libraries,$(maven_plugin_pom),$(maven_plugin_work)/libraries)
	$(AM_V_at)touch $@

weft-maven-plugin.jar: $(maven_plugin_files) $(maven_plugin_work)/libraries.stamp $(tools_work)/classes.stamp Makefile
	$(AM_V_at)$(call compile_jar,maven-plugin,$(maven_plugin_path),-proc:none)
	$(AM_V_at)$(run_maven) --file $(maven_plugin_pom) org.apache.maven.plugins:maven-plugin-plugin:descriptor
	$(AM_V_GEN)$(PACK_JAR) $@ $(maven_plugin_work)/jar

weft-maven-plugin-sources.jar: $(maven_plugin_files)
	$(AM_V_GEN)$(call pack_sources,maven-plugin)

weft-maven-plugin-javadoc.jar: $(maven_plugin_files) weft-maven-plugin.jar
	$(AM_V_GEN)$(call pack_javadoc,maven-plugin,$(maven_plugin_path))
