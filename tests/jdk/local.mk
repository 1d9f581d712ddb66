check_PROGRAMS += tests/jdk/check-classes
tests_jdk_check_classes_SOURCES = tests/jdk/check_classes.c
tests_jdk_check_classes_CFLAGS = $(AM_CFLAGS) $(ZIP_CFLAGS) $(DEFLATE_CFLAGS)
tests_jdk_check_classes_LDADD = libweft-input.la libweft.la $(ZIP_LIBS) $(DEFLATE_LIBS)
