# Control flow, types and liveness of one method.

libweft_la_SOURCES += \
	flow/blocks.c \
	flow/decode.c \
	flow/flow.c \
	flow/flow.h \
	flow/frames.c \
	flow/inference.c \
	flow/liveness.c \
	flow/monitors.c \
	flow/passes.c \
	flow/passes.h \
	flow/propagate.c \
	flow/step.c \
	flow/subroutines.c
