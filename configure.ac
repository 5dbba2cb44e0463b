AC_INIT([fray], [0.1.0])
AC_CONFIG_SRCDIR([core/fray.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([JANSSON], [jansson >= 2.14])
PKG_CHECK_MODULES([UV], [libuv >= 1.44])
PKG_CHECK_MODULES([SQLITE], [sqlite3])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([XXHASH], [libxxhash])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([make check needs the Check library])])
AC_CHECK_HEADER([uthash.h], [], [AC_MSG_ERROR([uthash is missing (Debian: uthash-dev)])])

dnl Debian 12 packages llhttp as sources only; later systems have a library.
PKG_CHECK_MODULES([LLHTTP], [libllhttp], [], [
    llhttp_sources=/usr/share/llhttp
    AS_IF([test ! -f $llhttp_sources/llhttp.c],
          [AC_MSG_ERROR([llhttp is missing (Debian: libllhttp-dev or node-llhttp)])])
    LLHTTP_CFLAGS="-isystem /usr/share/include/llhttp -DLLHTTP_STRICT_MODE=1"])
AC_SUBST([llhttp_sources])
AM_CONDITIONAL([BUILD_LLHTTP], [test -n "$llhttp_sources"])

dnl The rules round all the time, which on x86 is one instruction only from SSE4.1 (2008) on.
AC_MSG_CHECKING([for SSE4.1])
AC_RUN_IFELSE([AC_LANG_PROGRAM([], [[return !__builtin_cpu_supports("sse4.1");]])],
              [PROCESSOR=-msse4.1], [PROCESSOR=], [PROCESSOR=])
AC_MSG_RESULT([${PROCESSOR:-no}])
AC_SUBST([PROCESSOR])

AC_ARG_ENABLE([werror], AS_HELP_STRING([--enable-werror], [treat warnings in the source as errors]))
WARNINGS="-Wall -Wextra -Wconversion"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile core/fray.pc proto/fray-json.pc])
AC_OUTPUT
