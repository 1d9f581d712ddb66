# weft-servlet.jar: tasks in a Jakarta Servlet container.

servlet_files := $(call files_of,servlet)
CLEANFILES += $(call jars_named,weft-servlet)

weft-servlet.jar: $(servlet_files) $(java_work)/libraries.stamp weft-runtime.jar
	$(AM_V_at)$(call compile_jar,servlet,$(library_path))
	$(AM_V_at)$(call weave_jar,servlet,$(library_path))
	$(AM_V_GEN)$(PACK_JAR) $@ $(java_work)/servlet/jar 'Automatic-Module-Name: weft.servlet' \
	    'Implementation-Title: weft-servlet' 'Implementation-Version: $(VERSION)'

weft-servlet-sources.jar: $(servlet_files)
	$(AM_V_GEN)$(call pack_sources,servlet)

weft-servlet-javadoc.jar: $(servlet_files) $(java_work)/libraries.stamp weft-runtime.jar
	$(AM_V_GEN)$(call pack_javadoc,servlet,$(library_path))
