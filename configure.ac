AC_INIT([fray], [0.1.0])
AC_CONFIG_SRCDIR([core/fray.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S

dnl What proto uses, and so what libfray depends on. The rest are the server's.
AC_SUBST([LIBRARY_PACKAGES], ["jansson >= 2.14, libutf8proc, libxxhash, zlib"])
PKG_CHECK_MODULES([LIBRARY], [$LIBRARY_PACKAGES])
PKG_CHECK_MODULES([UV], [libuv >= 1.44])
PKG_CHECK_MODULES([SQLITE], [sqlite3])
AC_CHECK_HEADER([uthash.h], [], [AC_MSG_ERROR([uthash is missing (Debian: uthash-dev)])])

dnl On Linux the workers that run a game's scripts are contained by Landlock and seccomp.
AC_CHECK_DECL([__linux__], [PKG_CHECK_MODULES([SECCOMP], [libseccomp >= 2.5])])
AM_CONDITIONAL([LINUX], [test "$ac_cv_have_decl___linux__" = yes])

dnl Make asks for Check, which tests/run.sh may install long after deploy/run.sh has run configure.
AC_SUBST([CHECK_CFLAGS], ['`$(PKG_CONFIG) --cflags check`'])
AC_SUBST([CHECK_LIBS], ['`$(PKG_CONFIG) --libs check`'])

dnl Debian 12 packages llhttp as sources only; later systems have a library.
PKG_CHECK_MODULES([LLHTTP], [libllhttp], [], [
    llhttp_sources=/usr/share/llhttp
    AS_IF([test ! -f $llhttp_sources/llhttp.c],
          [AC_MSG_ERROR([llhttp is missing (Debian: libllhttp-dev or node-llhttp)])])
    LLHTTP_CFLAGS="-isystem /usr/share/include/llhttp -DLLHTTP_STRICT_MODE=1"])
AC_SUBST([llhttp_sources])
AM_CONDITIONAL([BUILD_LLHTTP], [test -n "$llhttp_sources"])

AC_ARG_ENABLE([werror], AS_HELP_STRING([--enable-werror], [treat warnings in the source as errors]))
WARNINGS="-Wall -Wextra -Wconversion"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

dnl The format of object files decides how libfray is linked; see proto/library.am.
AC_CHECK_DECL([_WIN32], [format=pe], [AC_CHECK_DECL([__APPLE__], [format=macho], [format=elf])])
AM_CONDITIONAL([WINDOWS], [test $format = pe])
AM_CONDITIONAL([MACHO], [test $format = macho])
AC_CHECK_TOOL([OBJCOPY], [objcopy], [objcopy])
AC_CHECK_TOOL([WINDRES], [windres])

dnl Without this flag, GCC's partial link of LTO objects gives bytecode again, not machine code.
AC_MSG_CHECKING([for -flinker-output])
NATIVE_CODE=-flinker-output=nolto-rel
$CC $NATIVE_CODE -E -x c /dev/null >/dev/null 2>&1 || NATIVE_CODE=
AC_MSG_RESULT([${NATIVE_CODE:-no}])
AC_SUBST([NATIVE_CODE])

dnl The core is optimised as a whole, once, in its partial link, if that gives plain machine code.
AC_ARG_ENABLE([lto], AS_HELP_STRING([--disable-lto], [build sooner, and simulate more slowly]))
AC_MSG_CHECKING([for link-time optimisation])
echo 'int main(void) { return 0; }' >conftest.c
AS_IF([test "$enable_lto" != no && {
           $CC $CFLAGS -flto=auto -c conftest.c &&
           $CC $CFLAGS -flto=auto $NATIVE_CODE -nostdlib -r -o conftest2.o conftest.o &&
           $CC $CFLAGS -fno-lto $LDFLAGS -o conftest$EXEEXT conftest2.o
       } >&AS_MESSAGE_LOG_FD 2>&1], [LTO=-flto=auto], [LTO=])
rm -rf conftest*
AC_MSG_RESULT([${LTO:-no}])
AC_SUBST([LTO])
AM_CONDITIONAL([WITH_LTO], [test -n "$LTO"])

AC_CONFIG_FILES([Makefile proto/fray.pc])
AC_OUTPUT
