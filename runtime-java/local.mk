# The Java artifacts. Each has a folder here, with its sources in src/, any other contents of its jar in resources/, and
# a fragment that uses these recipes. In each recipe, FOLDER is the name of that folder.

java_work = runtime-java/work
CLEAN_FOLDERS += $(java_work)

PACK_JAR = $(srcdir)/scripts/pack-jar

# The first option speeds up so short a run. Without the second, Debian's Maven prints escape codes.
run_maven = MAVEN_OPTS="-XX:TieredStopAtLevel=1 -Djansi.noreset=true $$MAVEN_OPTS" $(MVN) --quiet --batch-mode

# $(call files_of,FOLDER) lists the prerequisites. Folders are among them, so that removing a file counts as a change.
with_folders = $(1) $(sort $(dir $(1)))
files_of = $(call with_folders,$(call files_under,runtime-java/$(1)/src,*) $(call files_under,runtime-java/$(1)/resources,*))

# $(call jars_named,NAME) lists an artifact's three jars.
jars_named = $(1).jar $(1)-sources.jar $(1)-javadoc.jar

# $(call compile_jar,FOLDER,CLASS-PATH[,JAVAC-FLAGS]) leaves the contents of the jar in $(java_work)/FOLDER/jar.
compile_jar = jar=$(java_work)/$(1)/jar && rm -rf $$jar && $(MKDIR_P) $$jar/META-INF && \
	cp $(srcdir)/LICENSE $$jar/META-INF && \
	$(foreach folder,$(wildcard $(srcdir)/runtime-java/$(1)/resources),cp -R $(folder)/. $$jar && chmod -R u+w $$jar &&) \
	$(JAVAC) $(JAVAC_FLAGS) $(3) -cp '$(2)' -d $$jar $(filter %.java,$^)

# $(call weave_jar,FOLDER,CLASS-PATH) weaves those contents in place.
weave_jar = ./weft -q -cp '$(2)' -d $(java_work)/$(1)/jar $(java_work)/$(1)/jar

# $(call pack_sources,FOLDER)
pack_sources = rm -rf $(java_work)/$(1)/sources && $(MKDIR_P) $(java_work)/$(1) && \
	cp -R $(srcdir)/runtime-java/$(1)/src $(java_work)/$(1)/sources && $(PACK_JAR) $@ $(java_work)/$(1)/sources

# $(call pack_javadoc,FOLDER[,CLASS-PATH])
pack_javadoc = rm -rf $(java_work)/$(1)/javadoc && \
	$(JAVADOC) $(JAVA_RELEASE) -quiet -notimestamp -encoding UTF-8 -Xdoclint:all,-missing -windowtitle 'Weft $(VERSION)' \
	    $(if $(2),-cp '$(2)') -d $(java_work)/$(1)/javadoc $(filter %.java,$^) && \
	$(PACK_JAR) $@ $(java_work)/$(1)/javadoc

# $(call fetch_libraries,POM,DESTINATION) copies the jars of a POM's dependencies, and of theirs.
fetch_libraries = rm -rf $(2) && $(run_maven) --file $(1) -DoutputDirectory='$(abs_builddir)/$(2)' \
	org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies

# What weft-test and weft-servlet are compiled and woven against.
library_path = weft-runtime.jar:$(java_work)/libraries/*
$(java_work)/libraries.stamp: runtime-java/libraries.xml
	$(AM_V_GEN)$(call fetch_libraries,$<,$(java_work)/libraries)
	$(AM_V_at)touch $@

include runtime-java/runtime/local.mk
include runtime-java/tools/local.mk
include runtime-java/test-support/local.mk
include runtime-java/servlet/local.mk
include runtime-java/maven-plugin/local.mk
include runtime-java/gradle-plugin/local.mk
