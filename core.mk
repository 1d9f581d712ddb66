# The core: reads, analyses and weaves one class at a time. It touches no files and needs only uthash.

noinst_LTLIBRARIES += libweft.la
libweft_la_SOURCES =

include support/local.mk
include analysis/local.mk
include flow/local.mk
include weaver/local.mk
include weaver/carry/local.mk
include weaver/convert/local.mk
include weaver/describe/local.mk
include weaver/lambda/local.mk
include weaver/locks/local.mk
include weaver/members/local.mk
include weaver/record/local.mk
include weaver/saving/local.mk

# The class that the weaver copies into code for Kilim's runtime, as C numbers. Only its own source is compiled.
BUILT_SOURCES += weaver/protocol/receivers.inc
CLEANFILES += weaver/protocol/receivers.inc
CLEAN_FOLDERS += weaver/protocol/work
weaver/protocol/receiver_test.lo: weaver/protocol/receivers.inc
weaver/protocol/receivers.inc: $(srcdir)/runtime-java/runtime/src/kilim/internal/reflect/Receivers.java
	$(AM_V_at)$(MKDIR_P) weaver/protocol/work
	$(AM_V_GEN)$(JAVAC) $(JAVA_RELEASE) -Xlint:-options -encoding UTF-8 -g:none -implicit:none \
	    -sourcepath $(srcdir)/runtime-java/runtime/src -d weaver/protocol/work $<
	$(AM_V_at)od -An -v -tu1 weaver/protocol/work/kilim/internal/reflect/Receivers.class | sed 's/[0-9][0-9]*/&,/g' >$@
