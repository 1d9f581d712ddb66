# The weft command. All of it but main() is a library, so that tests can call it.

noinst_LTLIBRARIES += libweft-command.la
libweft_command_la_CFLAGS = $(AM_CFLAGS) $(ZIP_CFLAGS) $(DEFLATE_CFLAGS) $(PCRE2_CFLAGS)
libweft_command_la_SOURCES = \
	weaver/command/command.c \
	weaver/command/command.h \
	weaver/command/explain.c \
	weaver/command/explain.h \
	weaver/command/explanation_forms.c \
	weaver/command/explanation_forms.h \
	weaver/command/input/byte_cache.c \
	weaver/command/input/byte_cache.h \
	weaver/command/input/exclusions.c \
	weaver/command/input/exclusions.h \
	weaver/command/input/generated.c \
	weaver/command/input/generated.h \
	weaver/command/input/inputs.c \
	weaver/command/input/inputs.h \
	weaver/command/input/lookup.c \
	weaver/command/input/lookup.h \
	weaver/command/input/many_jars.c \
	weaver/command/input/many_jars.h \
	weaver/command/output/commit.c \
	weaver/command/output/commit.h \
	weaver/command/output/folder_output.c \
	weaver/command/output/folder_output.h \
	weaver/command/output/jar_output.c \
	weaver/command/output/jar_output.h \
	weaver/command/output/jar_writer.c \
	weaver/command/output/jar_writer.h \
	weaver/command/output/leftovers.c \
	weaver/command/output/leftovers.h \
	weaver/command/output/staging.c \
	weaver/command/output/staging.h \
	weaver/command/output/writing.c \
	weaver/command/output/writing.h \
	weaver/command/passes.c \
	weaver/command/passes.h \
	weaver/command/properties.c \
	weaver/command/properties.h \
	weaver/command/process/argfile.c \
	weaver/command/process/argfile.h \
	weaver/command/process/console.c \
	weaver/command/process/console.h \
	weaver/command/process/options.c \
	weaver/command/process/options.h \
	weaver/command/process/parallel.c \
	weaver/command/process/parallel.h \
	weaver/command/process/wildcard.c \
	weaver/command/process/wildcard.h \
	weaver/command/reports.c \
	weaver/command/reports.h \
	weaver/command/results.c \
	weaver/command/results.h \
	weaver/command/saves.c \
	weaver/command/saves.h \
	weaver/command/run.c \
	weaver/command/run.h

# It links no uninstalled shared library, so libtool makes the real program and no wrapper script.
bin_PROGRAMS += weft
weft_SOURCES = weaver/command/main.c
weft_LDADD = libweft-command.la libweft-input.la libweft.la $(ZIP_LIBS) $(DEFLATE_LIBS) $(PCRE2_LIBS)
