# The tests and the benchmark of real builds.

# Otherwise a test would build it, and Maven would download for that while it downloads for another test.
$(check_only): $(if $(filter tests/builds/maven.test tests/builds/gradle.test,$(chosen_tests)),weft-maven-plugin.jar)

# Real builds that are too slow for 'make check': other versions of each tool, Spring Boot, Kotlin and Scala.
.PHONY: check-builds
check-builds: all
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/builds/check-all

# Prints the time that each way of weaving adds to a build or to a program's start.
.PHONY: bench-builds
bench-builds: all
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/builds/run
