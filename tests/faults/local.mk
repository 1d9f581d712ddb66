# make faults [FAULT_TRIALS=N] [FAULT_SEED=N]: the long form of tests/faults/injected.test, with a table of counts.

EXTRA_PROGRAMS += weft-faulty
CLEANFILES += weft-faulty$(EXEEXT) weft-tsan
weft_faulty_SOURCES = tests/faults/inject.c $(weft_SOURCES)
weft_faulty_LDADD = $(weft_LDADD) -ldl

weft-tsan: $(libweft_la_SOURCES) $(libweft_input_la_SOURCES) $(libweft_command_la_SOURCES) $(weft_SOURCES)
	$(AM_V_CCLD)$(CC) -std=c11 -pthread -g1 -fsanitize=thread $(DEFS) $(AM_CPPFLAGS) $(ZIP_CFLAGS) $(DEFLATE_CFLAGS) \
	    $(PCRE2_CFLAGS) -o $@ $(filter %.c,$^) $(ZIP_LIBS) $(DEFLATE_LIBS) $(PCRE2_LIBS)

check-only: $(if $(filter %/injected.test,$(chosen_tests)),weft-faulty$(EXEEXT)) \
	$(if $(filter %/threads.test,$(chosen_tests)),weft-tsan)

.PHONY: faults
faults: weft-faulty$(EXEEXT) weft-runtime.jar
	@$(TEST_ENVIRONMENT) FAULT_TRIALS=$(or $(FAULT_TRIALS),150) FAULT_SEED=$(FAULT_SEED) \
	    $(srcdir)/tests/faults/injected.test
