# The tests of examples/workflow.

# Otherwise a test would build it, and Maven would download for that while it downloads for another test.
$(check_only): $(if $(filter tests/workflow/%,$(chosen_tests)),weft-maven-plugin.jar)

# make check-workflow [KILLS=N] [SEED=N]. KILLS is for each release, besides those that deploy it.
.PHONY: check-workflow
check-workflow: all
	@$(TEST_ENVIRONMENT) KILLS=$${KILLS:-30} SEED=$${SEED:-$$(date +%s)} $(srcdir)/tests/workflow/workflow.test
