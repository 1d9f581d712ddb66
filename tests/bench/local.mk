# Each benchmark measures Weft beside its peers in one run, and prints Markdown. 'make bench' runs them all in turn.

.PHONY: bench bench-weaver bench-size bench-woven bench-saving bench-record
bench:
	@for part in weaver size woven saving record tasks http builds; do \
	    printf '\n## %s\n\n' $$part && $(MAKE) $(AM_MAKEFLAGS) bench-$$part || exit; \
	done

bench-weaver: all tests/work/harness.stamp
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/weaver

bench-size: all tests/work/harness.stamp
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/code-size

bench-woven: all
	@$(MKDIR_P) tests/work
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/woven-code

bench-saving: all
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/saved-stacks

bench-record: all
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/bench/record
