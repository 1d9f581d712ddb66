# One non-recursive build, for GNU make. Each area adds to the variables below in a fragment of its own.

ACLOCAL_AMFLAGS = -I build-aux/m4
AM_MAKEFLAGS = --no-print-directory
.DELETE_ON_ERROR:

AM_CPPFLAGS = -I$(top_srcdir) -I$(top_builddir) -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE
AM_CFLAGS = $(WEFT_CFLAGS)
JAVAC_FLAGS = $(JAVA_RELEASE) $(JAVAC_WARNINGS) -encoding UTF-8 -g
export JAVA_HOME

# $(call files_under,FOLDER,GLOB) lists source files at any depth, in a fixed order.
files_under = $(sort $(shell find $(srcdir)/$(1) -type f -name '$(2)' 2>/dev/null))

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LTLIBRARIES =
noinst_DATA =
check_DATA =
BUILT_SOURCES =
CLEANFILES =
CLEAN_FOLDERS = demo
EXTRA_DIST = LICENSE bootstrap scripts runtime-java tests $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/docs $(srcdir)/examples))

include core.mk
include weaver/command/local.mk
include analysis/input/local.mk
include runtime-java/local.mk
include tests/bench/local.mk
include tests/bench/net/local.mk
include tests/tasks/local.mk
include install/local.mk
include release/local.mk
include tests/local.mk
include tests/builds/local.mk
include tests/faults/local.mk
include tests/fuzz/input.mk
include tests/fuzz/core.mk
include tests/convert/local.mk
include tests/packaging/local.mk
include tests/jdk/local.mk
include tests/workflow/local.mk

clean-local:
	rm -rf $(CLEAN_FOLDERS)

.PHONY: demo
demo: weft-runtime.jar
	@rm -rf demo && $(MKDIR_P) demo
	@set -x; $(JAVAC) -cp weft-runtime.jar -d demo $(srcdir)/examples/generator/*.java
	@set -x; ./weft -d demo demo
	@set -x; $(JAVA) -cp weft-runtime.jar:demo Fibonacci

# make lint [FILES='paths from the top of the source'] [FIX=yes]
.PHONY: lint
lint: export TIDY_FLAGS = -std=c11 -I. -I$(abs_builddir) $(DEFS) $(filter-out -I%,$(AM_CPPFLAGS)) $(JNI_CPPFLAGS) \
	$(ZIP_CFLAGS) $(DEFLATE_CFLAGS) $(PCRE2_CFLAGS) $(CUNIT_CFLAGS)
lint: $(BUILT_SOURCES)
	@FIX='$(FIX)' $(srcdir)/scripts/lint $(FILES)
