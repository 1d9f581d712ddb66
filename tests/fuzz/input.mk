# make fuzz-jimage, make fuzz-archive [FUZZ_SECONDS=N]: libFuzzer on the command's readers, under ASan and UBSan.
# They need clang and its runtime libraries. A corpus grows in tests/work/fuzz from run to run.

input_fuzz_work = tests/work/fuzz
input_fuzz_sources = $(wildcard $(srcdir)/support/*.c) $(srcdir)/support/platform/posix.c \
	$(patsubst %,$(srcdir)/analysis/input/%.c,file inflate jar jar_start jimage layout manifest url zip_bytes) \
	$(patsubst %,$(srcdir)/weaver/command/%.c,process/argfile output/jar_writer)

$(input_fuzz_work)/%.input-fuzzer: tests/fuzz/%.c $(input_fuzz_sources)
	$(AM_V_at)$(MKDIR_P) $(input_fuzz_work)/$*
	$(AM_V_CCLD)clang -std=c11 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $(AM_CPPFLAGS) \
	    $(ZIP_CFLAGS) $(DEFLATE_CFLAGS) -o $@ $^ $(ZIP_LIBS) $(DEFLATE_LIBS)

.PHONY: fuzz-jimage fuzz-archive archive-seeds
archive-seeds:
	@$(srcdir)/tests/fuzz/seed-archives $(input_fuzz_work)/archive

fuzz-archive: archive-seeds
fuzz-jimage fuzz-archive: fuzz-%: $(input_fuzz_work)/%.input-fuzzer
	@$(srcdir)/tests/fuzz/run $< $(input_fuzz_work)/$* $(or $(FUZZ_SECONDS),60) 4096
