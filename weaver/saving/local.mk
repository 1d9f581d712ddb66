# What the runtime needs to save, copy and look at a paused stack.

libweft_la_SOURCES += \
	weaver/saving/anonymous.c \
	weaver/saving/anonymous.h \
	weaver/saving/code_hash.c \
	weaver/saving/code_hash.h \
	weaver/saving/finally_copies.c \
	weaver/saving/finally_copies.h \
	weaver/saving/neighbours.c \
	weaver/saving/neighbours.h \
	weaver/saving/references.c \
	weaver/saving/references.h \
	weaver/saving/serial_hooks.c \
	weaver/saving/serial_hooks.h \
	weaver/saving/statics.c \
	weaver/saving/statics.h \
	weaver/saving/table_bits.c \
	weaver/saving/table_bits.h \
	weaver/saving/tables.c \
	weaver/saving/tables.h \
	weaver/saving/temporaries.c \
	weaver/saving/temporaries.h \
	weaver/saving/variables.c \
	weaver/saving/variables.h
