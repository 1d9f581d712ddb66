# The core: reads, analyses and weaves one class at a time. It touches no files and needs only uthash.

noinst_LTLIBRARIES += libweft.la
libweft_la_SOURCES = \
	analysis/summary.h \
	support/arena.c \
	support/arena.h \
	support/buffer.c \
	support/buffer.h \
	support/hash.h \
	support/job.c \
	support/job.h \
	support/slice.c \
	support/slice.h \
	weaver/weave.h
