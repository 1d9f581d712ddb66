# The JNI library, and weft-tools.jar, which carries that library and the command.

# Libtool makes a shared object only for a library with an -rpath. The copy at the top is the one that is installed.
EXTRA_LTLIBRARIES = weaver/jni/libweft-jni.la
weaver_jni_libweft_jni_la_SOURCES = \
	weaver/jni/cache.c \
	weaver/jni/cache.h \
	weaver/jni/java.c \
	weaver/jni/java.h \
	weaver/jni/loader.c \
	weaver/jni/loader.h \
	weaver/jni/native_weaver.c
weaver_jni_libweft_jni_la_CPPFLAGS = $(AM_CPPFLAGS) $(JNI_CPPFLAGS)
weaver_jni_libweft_jni_la_LDFLAGS = -module -avoid-version -shrext .so -rpath /unused
weaver_jni_libweft_jni_la_LIBADD = libweft.la

$(JNI_LIBRARY): weaver/jni/libweft-jni.la
	$(AM_V_at)rm -f $@ && cp weaver/jni/.libs/libweft-jni.so $@

tools_files := $(call files_of,tools)
tools_work = $(java_work)/tools
CLEANFILES += $(EXTRA_LTLIBRARIES) $(JNI_LIBRARY) $(call jars_named,weft-tools)

# Of the runtime, the tools use only an exception that Kilim's jar has too.
$(tools_work)/classes.stamp: $(tools_files) | $(runtime_work)/plain.stamp
	$(AM_V_at)rm -rf $(tools_work)/classes && $(MKDIR_P) $(tools_work)/classes
	$(AM_V_GEN)$(JAVAC) $(JAVAC_FLAGS) -cp $(runtime_work)/plain -d $(tools_work)/classes $(filter %.java,$^)
	$(AM_V_at)touch $@

weft-tools.jar: $(tools_work)/classes.stamp $(JNI_LIBRARY) weft$(EXEEXT)
	$(AM_V_at)rm -rf $(tools_work)/jar && cp -R $(tools_work)/classes $(tools_work)/jar
	$(AM_V_at)native=$(tools_work)/jar/weft/tools/native/$$($(JAVA) -cp $(tools_work)/classes weft.tools.Platform) && \
	    $(MKDIR_P) $$native && cp $(JNI_LIBRARY) weft$(EXEEXT) $$native && $(STRIP) -S -x $$native/*
	$(AM_V_at)$(MKDIR_P) $(tools_work)/jar/META-INF && cp $(srcdir)/LICENSE $(tools_work)/jar/META-INF
	$(AM_V_GEN)$(PACK_JAR) $@ $(tools_work)/jar 'Premain-Class: weft.tools.Agent' 'Main-Class: kilim.tools.Kilim' \
	    'Enable-Native-Access: ALL-UNNAMED' 'Implementation-Title: Weft tools' 'Implementation-Version: $(VERSION)'

weft-tools-sources.jar: $(tools_files)
	$(AM_V_GEN)$(call pack_sources,tools)

weft-tools-javadoc.jar: $(tools_files) | $(runtime_work)/plain.stamp
	$(AM_V_GEN)$(call pack_javadoc,tools,$(runtime_work)/plain)
