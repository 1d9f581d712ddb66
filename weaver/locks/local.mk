# The JDK's locks in plain methods.

libweft_la_SOURCES += \
	weaver/locks/balance.c \
	weaver/locks/balance.h \
	weaver/locks/own_calls.c \
	weaver/locks/own_calls.h \
	weaver/locks/references.c \
	weaver/locks/references.h \
	weaver/locks/routing.c \
	weaver/locks/routing.h
