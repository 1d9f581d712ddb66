# weft-test.jar: virtual time, and what plugs into JUnit 5 and Mockito.

test_support_files := $(call files_of,test-support)
CLEANFILES += $(call jars_named,weft-test)

weft-test.jar: $(test_support_files) $(java_work)/libraries.stamp weft-runtime.jar
	$(AM_V_at)$(call compile_jar,test-support,$(library_path))
	$(AM_V_at)$(call weave_jar,test-support,$(library_path))
	$(AM_V_GEN)$(PACK_JAR) $@ $(java_work)/test-support/jar 'Automatic-Module-Name: weft.test' \
	    'Implementation-Title: weft-test' 'Implementation-Version: $(VERSION)'

weft-test-sources.jar: $(test_support_files)
	$(AM_V_GEN)$(call pack_sources,test-support)

weft-test-javadoc.jar: $(test_support_files) $(java_work)/libraries.stamp weft-runtime.jar
	$(AM_V_GEN)$(call pack_javadoc,test-support,$(library_path))
