# The record of releases, as text.

libweft_la_SOURCES += \
	weaver/record/chapter.c \
	weaver/record/chapter.h \
	weaver/record/record.c \
	weaver/record/record.h \
	weaver/record/words.c \
	weaver/record/words.h
