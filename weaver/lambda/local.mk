# Pausable lambdas and method references.

libweft_la_SOURCES += \
	weaver/lambda/adapter.c \
	weaver/lambda/adapter.h \
	weaver/lambda/companion.c \
	weaver/lambda/companion.h \
	weaver/lambda/deserializer.c \
	weaver/lambda/deserializer.h \
	weaver/lambda/lambda.c \
	weaver/lambda/lambda.h \
	weaver/lambda/names.c \
	weaver/lambda/names.h
