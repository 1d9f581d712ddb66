# The runtime jar, woven by the weft that has just been built, and its source and Javadoc jars.

runtime_sources := $(call files_under,runtime-java/runtime/src,*.java)
runtime_packages = $(subst /,.,$(patsubst $(srcdir)/runtime-java/runtime/src/%/,%,$(sort $(dir $(runtime_sources)))))
runtime_shapes = $(srcdir)/runtime-java/runtime/state-shapes.txt
runtime_rules = $(srcdir)/runtime-java/runtime/proguard/weft.pro
runtime_work = $(java_work)

noinst_DATA += weft-runtime.jar
CLEANFILES += $(call jars_named,weft-runtime)

# The folders are prerequisites so that removing a source counts as a change.
$(runtime_work)/plain.stamp: $(runtime_sources) $(sort $(dir $(runtime_sources)))
	$(AM_V_at)rm -rf $(runtime_work)/plain && $(MKDIR_P) $(runtime_work)/plain
	$(AM_V_GEN)$(JAVAC) $(JAVAC_FLAGS) -d $(runtime_work)/plain $(runtime_sources)
if JAVA_HAS_MODULES
	$(AM_V_at){ echo 'module kilim { requires java.management; requires jdk.unsupported;'; \
	    printf 'exports %s;\n' $(filter-out kilim.internal%,$(runtime_packages)); \
	    echo 'exports kilim.internal.reflect to weft.test; }'; } >$(runtime_work)/module-info.java
	$(AM_V_at)$(JAVAC) --release 9 -Xlint:-options,-module --patch-module kilim=$(runtime_work)/plain \
	    -d $(runtime_work)/plain/META-INF/versions/9 $(runtime_work)/module-info.java
endif
	$(AM_V_at)touch $@

# The old jar goes first, or weft would count on the state classes in it. JDK 8 cannot compile a module descriptor,
# so the manifest names the module too.
weft-runtime.jar: $(runtime_work)/plain.stamp $(runtime_shapes) $(runtime_rules) weft$(EXEEXT)
	$(AM_V_at)rm -rf $@ $(runtime_work)/woven && cp -R $(runtime_work)/plain $(runtime_work)/woven
	$(AM_V_at)CLASSPATH= ./weft -q -d $(runtime_work)/woven $(runtime_work)/woven/kilim
	$(AM_V_at)CLASSPATH= ./weft -q -d $(runtime_work)/woven \
	    --state-classes "$$(grep -v '^#' $(runtime_shapes) | xargs | tr ' ' ,)"
	$(AM_V_at)$(MKDIR_P) $(runtime_work)/woven/META-INF && cp $(srcdir)/LICENSE $(runtime_work)/woven/META-INF
	$(AM_V_at)$(MKDIR_P) $(runtime_work)/woven/META-INF/proguard
	$(AM_V_at)cp $(runtime_rules) $(runtime_work)/woven/META-INF/proguard
	$(AM_V_GEN)$(PACK_JAR) $@ $(runtime_work)/woven 'Automatic-Module-Name: kilim' 'Multi-Release: true' \
	    'Implementation-Title: Weft runtime' 'Implementation-Version: $(VERSION)'

weft-runtime-sources.jar: $(runtime_sources)
	$(AM_V_GEN)$(call pack_sources,runtime)

weft-runtime-javadoc.jar: $(runtime_sources)
	$(AM_V_GEN)$(call pack_javadoc,runtime)
