ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/include -D_GNU_SOURCE $(DEPENDENCIES_CFLAGS)
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wzero-as-null-pointer-constant -Wmissing-prototypes \
  -Wformat=2 -Wundef -Wvla
AM_CFLAGS = -std=gnu23 -fvisibility=hidden $(WARNINGS) $(EXTRA_CFLAGS)

# Every layer, compiled once. The shared library, the command and the tests are linked from it.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =

lib_LTLIBRARIES = libmsrc.la
libmsrc_la_SOURCES =
libmsrc_la_LIBADD = libcore.la $(DEPENDENCIES_LIBS)
libmsrc_la_LDFLAGS = -version-info 0:0:0

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = msrc.pc

EXTRA_DIST = CHANGELOG.md README.md docs specs

# Every test prints TAP. A g_test program only has to be added to check_PROGRAMS.
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS = $(check_PROGRAMS)
LDADD = libcore.la $(DEPENDENCIES_LIBS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = \
  export G_TEST_SRCDIR='$(abs_top_srcdir)' G_TEST_BUILDDIR='$(abs_top_builddir)' \
    G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1;

include src/base/local.mk
include src/constraint/local.mk
include src/model/local.mk
include src/read/local.mk
include src/upward/local.mk
include src/invariant/local.mk
include src/proof/local.mk
include src/search/local.mk
include src/simulate/local.mk
include src/transform/local.mk
include src/write/local.mk
include src/api/local.mk
include tools/local.mk
include share/local.mk

include tests/common/local.mk
include tests/base/local.mk
include tests/constraint/local.mk
include tests/model/local.mk
include tests/read/local.mk
include tests/upward/local.mk
include tests/invariant/local.mk
include tests/proof/local.mk
include tests/search/local.mk
include tests/fuzz/local.mk
include tests/cli/local.mk
