AC_PREREQ([2.69])
AC_INIT([Weft], [0.1.0], [], [weft])
AC_CONFIG_SRCDIR([weaver/weave.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-pax -Wall -Wno-portability])
AM_SILENT_RULES([yes])

#####################################################################
# The C compiler
#####################################################################

AC_PROG_CC
AC_SYS_LARGEFILE
LT_INIT([disable-static pic-only])
PKG_PROG_PKG_CONFIG

# WEFT_TRY_FLAGS(VARIABLE, FLAGS) appends the flags that the compiler accepts.
AC_DEFUN([WEFT_TRY_FLAGS], [
    user_CFLAGS=$CFLAGS
    for flag in m4_normalize([$2]); do
        AC_MSG_CHECKING([whether $CC accepts $flag])
        CFLAGS="-Werror $flag"
        AC_COMPILE_IFELSE([AC_LANG_SOURCE([extern int probe;])],
            [AC_MSG_RESULT([yes]); $1="$$1 $flag"], [AC_MSG_RESULT([no])])
    done
    CFLAGS=$user_CFLAGS
])

WEFT_CFLAGS="-std=c11 -pthread -fvisibility=hidden"
WEFT_TRY_FLAGS([WEFT_CFLAGS], [
    -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wpointer-arith -Wundef -Wvla -Wwrite-strings
    -Wformat-security -fno-semantic-interposition
])

#####################################################################
# The JNI library, by the name that Java looks for
#####################################################################

AS_CASE([$host_os], [darwin*], [JNI_LIBRARY=libweft-jni.dylib], [JNI_LIBRARY=libweft-jni.so])
AC_SUBST([JNI_LIBRARY])

#####################################################################
# Libraries
#####################################################################

PKG_CHECK_MODULES([ZIP], [libzip >= 1.7])
PKG_CHECK_MODULES([DEFLATE], [libdeflate])
PKG_CHECK_MODULES([PCRE2], [libpcre2-8])
AC_CHECK_HEADER([uthash.h], [], [AC_MSG_ERROR([uthash.h is missing: install uthash])])
PKG_CHECK_MODULES([CUNIT], [cunit], [], [CUNIT_LIBS=-lcunit; AC_MSG_WARN(['make check' needs CUnit])])

#####################################################################
# Java
#####################################################################

AC_ARG_VAR([JAVA_HOME], [the JDK to build with, 8 or later (default: that of the javac on PATH)])
AC_MSG_CHECKING([for a JDK])
AS_CASE([$host_os], [darwin*], [: "${JAVA_HOME:=$(/usr/libexec/java_home 2>/dev/null)}"])
AS_IF([test -z "$JAVA_HOME" && javac_path=$(command -v javac)],
    [JAVA_HOME=$(dirname "$(dirname "$(readlink -f "$javac_path")")")])
AS_IF([test -x "$JAVA_HOME/bin/javac"], [], [AC_MSG_ERROR([no JDK found: install one, or set JAVA_HOME])])
AC_MSG_RESULT([$JAVA_HOME])
AC_SUBST([JAVA], [$JAVA_HOME/bin/java])
AC_SUBST([JAVAC], [$JAVA_HOME/bin/javac])
AC_SUBST([JAVADOC], [$JAVA_HOME/bin/javadoc])

AS_IF(["$JAVAC" --release 8 -version >/dev/null 2>&1],
    [java_has_modules=yes; JAVA_RELEASE="--release 8"],
    [java_has_modules=no; JAVA_RELEASE="-source 8"])
AC_SUBST([JAVA_RELEASE])
AM_CONDITIONAL([JAVA_HAS_MODULES], [test $java_has_modules = yes])
JAVAC_WARNINGS="-Xlint:all,-options"

AC_MSG_CHECKING([for the JNI headers])
for jni_md in "$JAVA_HOME"/include/*/jni_md.h; do :; done
AS_IF([test -f "$jni_md"], [], [AC_MSG_ERROR([$JAVA_HOME/include has no jni_md.h])])
AC_SUBST([JNI_CPPFLAGS], ["-isystem $JAVA_HOME/include -isystem $(dirname "$jni_md")"])
AC_MSG_RESULT([$JAVA_HOME/include])

AC_ARG_VAR([MVN], [Maven, which fetches the libraries that weft-test, weft-servlet and the Maven plugin plug into])
AC_PATH_PROG([MVN], [mvn], [mvn])

AC_ARG_VAR([SYSTEM_JARS], [the folder with the jars of JUnit 4, Hamcrest, ASM, ecj and Guava, for the tests])
: "${SYSTEM_JARS:=/usr/share/java}"

#####################################################################
# Switches for developers
#####################################################################

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat C and Java warnings as errors])])
AS_IF([test "$enable_werror" = yes], [
    WEFT_CFLAGS="$WEFT_CFLAGS -Werror"
    JAVAC_WARNINGS="$JAVAC_WARNINGS -Werror"
])

AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers@<:@=LIST@:>@], [build with -fsanitize=LIST (default: address,undefined)])])
AS_CASE([$enable_sanitizers], [yes], [enable_sanitizers=address,undefined], [no], [enable_sanitizers=])
AS_IF([test -n "$enable_sanitizers"],
    [WEFT_CFLAGS="$WEFT_CFLAGS -fsanitize=$enable_sanitizers -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_DEFINE_UNQUOTED([HAS_SANITIZERS], [$(test -n "$enable_sanitizers" && echo 1 || echo 0)])
AC_SUBST([SANITIZERS], [$enable_sanitizers])

#####################################################################
# Output
#####################################################################

AC_SUBST([WEFT_CFLAGS])
AC_SUBST([JAVAC_WARNINGS])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
