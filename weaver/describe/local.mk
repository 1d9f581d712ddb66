# Describes a class in the words of the record.

libweft_la_SOURCES += \
	weaver/describe/description.c \
	weaver/describe/description.h \
	weaver/describe/draft.c \
	weaver/describe/draft.h \
	weaver/describe/effects.c \
	weaver/describe/effects.h \
	weaver/describe/guards.c \
	weaver/describe/guards.h \
	weaver/describe/holdings.c \
	weaver/describe/holdings.h \
	weaver/describe/phrases.c \
	weaver/describe/phrases.h \
	weaver/describe/print_code.c \
	weaver/describe/print_members.c \
	weaver/describe/printer.h \
	weaver/describe/prints.h \
	weaver/describe/sides.c \
	weaver/describe/sides.h
