# What is installed, and the checks of that. No installed file holds the prefix, so the tree can be moved.

jardir = $(datadir)/java
jar_DATA = weft-runtime.jar weft-tools.jar weft-test.jar weft-servlet.jar
jnidir = $(pkglibdir)
jni_DATA = $(JNI_LIBRARY)
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = install/bash-completion/weft
dist_man_MANS = install/weft.1
doc_DATA = LICENSE $(wildcard $(srcdir)/docs/*.md $(srcdir)/docs/*.svg)
EXTRA_DIST += install/into-maven install/without-libtool $(notdir $(wildcard $(srcdir)/*.md))

# A variable hides a target from Automake, which would take such a line for a rule of our own.
install_command = install-binPROGRAMS
$(install_command): private LIBTOOL = $(srcdir)/install/without-libtool

MAVEN_REPOSITORY = $(HOME)/.m2/repository
maven_artifacts = $(jar_DATA:.jar=) weft-maven-plugin $(if $(GRADLE),weft-gradle-plugin)

.PHONY: install-maven
install-maven: $(foreach name,$(maven_artifacts),$(call jars_named,$(name)))
	@$(srcdir)/install/into-maven "$(MAVEN_REPOSITORY)" $(VERSION) $(maven_artifacts) $(if $(GRADLE),weft.gradle.plugin)
	@$(if $(GRADLE),:,echo 'Left out the Gradle plugin, which needs gradle on PATH, or GRADLE=path/to/gradle')

installcheck-local:
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/builds/check-installed "$(DESTDIR)$(prefix)"

check_only = check-only
$(check_only): $(if $(filter tests/builds/% tests/load-time/%,$(chosen_tests)),$(jar_DATA)) \
	$(if $(filter tests/load-time/programs.test,$(chosen_tests)),tests/work/harness.stamp)

# Automake packs a folder from the build tree as well as from the source, so this takes out what was built.
dist-hook:
	@cd $(distdir) && chmod -R u+w . && rm -rf runtime-java/work tests/work && \
	    find runtime-java tests examples -depth | while IFS= read -r file; do \
	        case $$file in *.o | *.lo | *.suite | */.deps | */.libs | */.dirstamp | */.gradle | \
	            examples/*/target | examples/*/build | examples/*/classes) rm -rf "$$file" ;; esac; \
	        test -e "$(abs_srcdir)/$$file" || rm -rf "$$file"; \
	    done

# In the tarball, a sample of the tests shows that their files are there.
dist_check = distcheck
$(dist_check): AM_MAKEFLAGS += ONLY='^tests/(unit/|builds/install)'

# Builds Weft twice more, from the tarball and from a git clone, so it is not a part of 'make check'.
.PHONY: check-dist
check-dist:
	@$(MAKE) $(AM_MAKEFLAGS) distcheck DISTCHECK_CONFIGURE_FLAGS='--quiet CFLAGS=-O0'
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/builds/check-clone
