# Each folder lists its own files in a fragment that bears its name.

# Results must equal JavaScript's doubles, so no multiplication may fuse with an addition.
LANGUAGE = -std=c11 -ffp-contract=off
# Nothing reads errno or exception flags after maths. Packing the generator's four words into one
# vector store makes each draw wait for the last.
SPEED = -fno-math-errno -fno-trapping-math -fno-tree-slp-vectorize

AM_CPPFLAGS = -I$(top_srcdir) -D_DEFAULT_SOURCE $(LIBRARY_CFLAGS) $(UV_CFLAGS) $(LLHTTP_CFLAGS) \
	$(SQLITE_CFLAGS) $(SECCOMP_CFLAGS) -DRULESETS='$(RULESETS)'
AM_CFLAGS = $(LANGUAGE) $(SPEED) $(WARNINGS)
ARFLAGS = cr

noinst_LIBRARIES = libcore.a libproto.a libserver.a
bin_PROGRAMS = fray

if WITH_LTO
PROTO_LIBS = core.o libproto.a $(LIBRARY_LIBS) -lm
else
PROTO_LIBS = libproto.a libcore.a $(LIBRARY_LIBS) -lm
endif
SERVER_LIBS = libserver.a $(PROTO_LIBS) $(UV_LIBS) $(LLHTTP_LIBS) $(SQLITE_LIBS) \
	$(SECCOMP_LIBS)

fray_SOURCES = server/cli/main.c
fray_LDADD = $(SERVER_LIBS)

if BUILD_LLHTTP
noinst_LIBRARIES += libllhttp.a
libllhttp_a_SOURCES =
libllhttp_a_LIBADD = llhttp-llhttp.o llhttp-api.o llhttp-http.o
SERVER_LIBS += libllhttp.a

llhttp-%.o: $(llhttp_sources)/%.c
	$(AM_V_CC)$(CC) $(LLHTTP_CFLAGS) $(CFLAGS) -c -o $@ $<
endif

# For test programs: NAME_CFLAGS = $(TEST_CFLAGS) and NAME_LDADD = $(TEST_LIBS).
TEST_CFLAGS = $(LANGUAGE) -Wall $(CHECK_CFLAGS) -DSOURCE_DIR='"$(abs_top_srcdir)"'
TEST_LIBS = libsupport.a $(SERVER_LIBS) $(CHECK_LIBS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export FRAY='$(abs_top_builddir)/fray' SOURCE_DIR='$(abs_top_srcdir)';

RULESETS =
libcore_a_SOURCES =
libproto_a_SOURCES =
libserver_a_SOURCES =
check_LIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
BUILT_SOURCES =
TESTS =
CLEANFILES =
# configure stops tidying up when it takes the folder named core for a core dump.
DISTCLEANFILES = confdefs.h
EXTRA_DIST = CHANGELOG.md LICENSE docs examples

include core/core.am
include proto/proto.am
include proto/library.am
include server/server.am
include tests/tests.am
include deploy/deploy.am
