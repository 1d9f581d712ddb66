# The long checks of tasks, and their benchmark.

STRESS_MESSAGES = 100000000
STRESS_TREES = 100000
STRESS_SEED = 1

.PHONY: bench-tasks stress-tasks faults-tasks check-locals jcstress
bench-tasks: weft-runtime.jar
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/tasks/run

stress-tasks: tests/work/runtime.stamp
	@$(JAVA) -cp tests/work/runtime:weft-runtime.jar:$(JUNIT_CLASSPATH) tasks.Stress $(STRESS_MESSAGES) $(STRESS_SEED)
	@echo
	@$(JAVA) -cp tests/work/runtime:weft-runtime.jar tasks.ScopeStress $(STRESS_TREES) $(STRESS_SEED)

faults-tasks: weft-runtime.jar
	@$(TEST_ENVIRONMENT) ROUNDS=$${ROUNDS:-10} JDKS="$${JDKS:-8 17 25}" $(srcdir)/tests/tasks/injection.test

check-locals: weft-runtime.jar
	@$(TEST_ENVIRONMENT) TASKS=$${TASKS:-1000000} $(srcdir)/tests/tasks/locals.test

jcstress: weft-runtime.jar
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/tasks/handshake/run $(JCSTRESS_FLAGS)
