# Checks a class against the record, and carries the saves of its versions.

libweft_la_SOURCES += \
	weaver/carry/alignment.c \
	weaver/carry/alignment.h \
	weaver/carry/carried.c \
	weaver/carry/carried.h \
	weaver/carry/check.h \
	weaver/carry/fates.c \
	weaver/carry/fates.h \
	weaver/carry/faults.c \
	weaver/carry/faults.h \
	weaver/carry/orders.c \
	weaver/carry/orders.h \
	weaver/carry/places.c \
	weaver/carry/places.h \
	weaver/carry/releases.c \
	weaver/carry/releases.h \
	weaver/carry/remedies.c \
	weaver/carry/remedies.h \
	weaver/carry/renames.c \
	weaver/carry/renames.h \
	weaver/carry/report.c \
	weaver/carry/report.h \
	weaver/carry/values.c \
	weaver/carry/values.h \
	weaver/carry/verdict.c \
	weaver/carry/verdict.h
