# The weft command. All of it but main() is a library, so that tests can call it.

noinst_LTLIBRARIES += libweft-command.la
libweft_command_la_CFLAGS = $(AM_CFLAGS) $(ZIP_CFLAGS) $(DEFLATE_CFLAGS) $(PCRE2_CFLAGS)
libweft_command_la_SOURCES = \
	weaver/command/argfile.c \
	weaver/command/argfile.h \
	weaver/command/byte_cache.c \
	weaver/command/byte_cache.h \
	weaver/command/command.c \
	weaver/command/command.h \
	weaver/command/commit.c \
	weaver/command/console.c \
	weaver/command/console.h \
	weaver/command/exclusions.c \
	weaver/command/exclusions.h \
	weaver/command/explain.c \
	weaver/command/explanation_forms.c \
	weaver/command/explanation_forms.h \
	weaver/command/folder_output.c \
	weaver/command/folder_output.h \
	weaver/command/inputs.c \
	weaver/command/inputs.h \
	weaver/command/jar_output.c \
	weaver/command/jar_output.h \
	weaver/command/jar_writer.c \
	weaver/command/jar_writer.h \
	weaver/command/lookup.c \
	weaver/command/lookup.h \
	weaver/command/options.c \
	weaver/command/options.h \
	weaver/command/parallel.c \
	weaver/command/parallel.h \
	weaver/command/passes.c \
	weaver/command/results.c \
	weaver/command/run.h \
	weaver/command/staging.c \
	weaver/command/staging.h \
	weaver/command/writing.c \
	weaver/command/writing.h

# It links no uninstalled shared library, so libtool makes the real program and no wrapper script.
bin_PROGRAMS += weft
weft_SOURCES = weaver/command/main.c
weft_LDADD = libweft-command.la libweft-input.la libweft.la $(ZIP_LIBS) $(DEFLATE_LIBS) $(PCRE2_LIBS)
