# Tests are found by name, so adding one is adding a file. 'make check ONLY=REGEX' runs those whose path matches.
#
#   tests/unit/NAME.c             a CUnit suite (see unit.h)
#   tests/runtime/.../*Test.java  a JUnit 4 class, woven before it runs. It runs again as PATH@8 and PATH@25, on those JDKs
#   tests/AREA/NAME.test          a shell script (see lib.sh)

ONLY = .
junit_tests := $(call files_under,tests/runtime,*Test.java)
found_tests := $(filter-out %/unit/main.c,$(wildcard $(srcdir)/tests/unit/*.c)) \
	$(junit_tests) $(junit_tests:=@8) $(junit_tests:=@25) $(call files_under,tests,*.test)
chosen_tests := $(shell printf '%s\n' $(patsubst $(srcdir)/%,%,$(found_tests)) | grep -E -e '$(ONLY)')
chosen_suites = $(patsubst %.c,%.suite,$(filter %.c,$(chosen_tests)))

JUNIT_CLASSPATH = $(SYSTEM_JARS)/junit4.jar:$(SYSTEM_JARS)/hamcrest.jar
TEST_ENVIRONMENT = WEFT_SOURCE='$(abs_srcdir)' WEFT_BUILD='$(abs_builddir)' SYSTEM_JARS='$(SYSTEM_JARS)' \
	SANITIZERS='$(SANITIZERS)'
CLEAN_FOLDERS += tests/work tests/unit/*.suite tests/unit/.libs

# A suite that needs more sets a variable for itself: "tests/unit/NAME.suite: SUITE_FLAGS = ..."
tests/unit/%.suite: tests/unit/%.c tests/unit/main.c $(wildcard $(srcdir)/tests/unit/*.h) $(noinst_LTLIBRARIES)
	$(AM_V_at)$(MKDIR_P) tests/unit
	$(AM_V_CCLD)$(LIBTOOL) --silent --tag=CC --mode=link $(COMPILE) $(CUNIT_CFLAGS) $(ZIP_CFLAGS) $(DEFLATE_CFLAGS) \
	    $(PCRE2_CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) $(filter-out libweft.la,$(noinst_LTLIBRARIES)) libweft.la \
	    $(SUITE_FLAGS) $(CUNIT_LIBS) $(ZIP_LIBS) $(DEFLATE_LIBS) $(PCRE2_LIBS)

junit_sources := $(call files_under,tests/runtime,*.java)
tests/work/runtime.stamp: $(junit_sources) $(sort $(dir $(junit_sources))) weft-runtime.jar weft-test.jar
	$(AM_V_at)rm -rf tests/work/runtime && $(MKDIR_P) tests/work/runtime
	$(AM_V_GEN)$(JAVAC) $(JAVAC_FLAGS) -Xlint:-path -cp weft-runtime.jar:weft-test.jar:$(JUNIT_CLASSPATH) -d tests/work/runtime \
	    $(junit_sources)
	$(AM_V_at)./weft -q -cp weft-runtime.jar:weft-test.jar:$(JUNIT_CLASSPATH) -d tests/work/runtime tests/work/runtime
	$(AM_V_at)touch $@

# The harness of the weaver's tests, and the package that their programs call. Each test weaves the latter itself.
harness_sources := $(call files_under,tests/harness,*.java)
harness_jars = asm asm-tree asm-analysis eclipse-jdt-core jasmin-sable
harness_users = tests/programs/% tests/random/% tests/weaving/% tests/convert/% tests/packaging/%
tests/work/harness.stamp: $(harness_sources) $(runtime_work)/plain.stamp
	$(AM_V_at)rm -rf tests/work/harness tests/work/probe && $(MKDIR_P) tests/work/harness tests/work/probe
	$(AM_V_GEN)$(JAVAC) $(JAVAC_FLAGS) -Xlint:-path -d tests/work/harness $(harness_sources) \
	    -cp "$(runtime_work)/plain$$(printf ':$(SYSTEM_JARS)/%s.jar' $(harness_jars))"
	$(AM_V_at)mv tests/work/harness/probe tests/work/probe
	$(AM_V_at)touch $@

# make check-random [COUNT=N] [SEED=N] [COMPILERS='...']. ecj gets most batches, being several times faster.
.PHONY: check-random
check-random: weft-runtime.jar tests/work/harness.stamp
	@$(TEST_ENVIRONMENT) JDK=25 COUNT=$${COUNT:-21500} \
	    COMPILERS=$${COMPILERS:-'javac-25 ecj-4 ecj-8 ecj-5 ecj-8 javac-8 ecj-4 ecj-8 ecj-1 ecj-11'} \
	    $(srcdir)/tests/random/random.test

# make check-copies [COUNT=N] [SEED=N] [COMPILERS='...']
.PHONY: check-copies
check-copies: weft-runtime.jar tests/work/harness.stamp
	@$(TEST_ENVIRONMENT) JDK=25 COUNT=$${COUNT:-5250} \
	    COMPILERS=$${COMPILERS:-'javac-25 ecj-8 ecj-4 ecj-8 javac-8 ecj-11 ecj-8'} $(srcdir)/tests/random/copies.test

# make check-loops [COUNT=N] [SEED=N] [JDK=N COMPILERS='...']
.PHONY: check-loops
check-loops: weft-runtime.jar tests/work/harness.stamp
	@$(TEST_ENVIRONMENT) JDK=$${JDK:-25} COUNT=$${COUNT:-900} COMPILERS=$${COMPILERS:-'javac-25 javac-8 ecj-8'} \
	    $(srcdir)/tests/random/loops.test

# make check-releases [COUNT=N] [SEED=N] [SHOWN=N]. It prints the SHOWN shortest faults of each kind.
.PHONY: check-releases
check-releases: weft$(EXEEXT) weft-runtime.jar
	@$(TEST_ENVIRONMENT) COUNT=$${COUNT:-5000} $(srcdir)/tests/releases/random.test

# Builds a weaver that shares the code that saves and restores at every call, however little that spares, and tests it.
.PHONY: check-compact
CLEAN_FOLDERS += compact
check-compact:
	@$(MKDIR_P) compact && cd compact && $(abs_srcdir)/configure --quiet CPPFLAGS=-DWEFT_SHARE_ALL
	@$(MAKE) $(AM_MAKEFLAGS) -C compact check-only ONLY='^tests/(programs|random|runtime|saving/stored|weaving/real-library)'

# check-only leaves out the rest of the build, for a quick turn on one suite.
.PHONY: check-only
check-only: $(chosen_suites) $(if $(filter tests/runtime/%,$(chosen_tests)),tests/work/runtime.stamp) \
		$(if $(filter $(harness_users),$(chosen_tests)),weft-runtime.jar tests/work/harness.stamp)
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/run $(chosen_tests)

check-local: $(check_PROGRAMS) $(check_DATA)
	@$(MAKE) $(AM_MAKEFLAGS) check-only
