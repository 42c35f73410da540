ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/include -D_GNU_SOURCE $(DEPENDENCIES_CFLAGS)
AM_CFLAGS = -std=gnu11 -fvisibility=hidden -Wall -Wextra -Wshadow -Wconversion \
  -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla

# Everything but the command. The tests link it whole, to reach the inner layers.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPENDENCIES_LIBS) -lppl_c -lppl -lm

check_PROGRAMS =
TESTS = $(check_PROGRAMS)
LDADD = libcore.la
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
EXTRA_DIST =

include src/base/local.mk
include src/constraint/local.mk
include src/model/local.mk
include src/read/local.mk
include src/upward/local.mk
include src/invariant/local.mk
include src/proof/local.mk
include src/search/local.mk
include src/write/local.mk
include src/api/local.mk
