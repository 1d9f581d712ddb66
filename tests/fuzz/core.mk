# make fuzz-class, make fuzz-weave [FUZZ_SECONDS=N]: libFuzzer on the class reader and on the whole weave.

core_fuzz_work = tests/work/fuzz
core_fuzz_sources = $(addprefix $(srcdir)/,$(filter %.c,$(libweft_la_SOURCES) $(libweft_input_la_SOURCES)))

$(core_fuzz_work)/%.core-fuzzer: tests/fuzz/%.c $(core_fuzz_sources)
	$(AM_V_at)$(MKDIR_P) $(core_fuzz_work)
	$(AM_V_CCLD)clang -std=c11 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $(AM_CPPFLAGS) \
	    $(ZIP_CFLAGS) $(DEFLATE_CFLAGS) -o $@ $^ $(ZIP_LIBS) $(DEFLATE_LIBS)

.PHONY: fuzz-class fuzz-weave class-seeds
class-seeds: weft-runtime.jar
	@$(TEST_ENVIRONMENT) $(srcdir)/tests/fuzz/seed-classes $(addprefix $(core_fuzz_work)/,classes class weave)

fuzz-class fuzz-weave: fuzz-%: $(core_fuzz_work)/%.core-fuzzer class-seeds
	@CLASSPATH=$(core_fuzz_work)/classes:runtime-java/work/plain $(srcdir)/tests/fuzz/run $< $(core_fuzz_work)/$* \
	    $(or $(FUZZ_SECONDS),60) 12288
