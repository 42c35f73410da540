AC_PREREQ([2.71])
AC_INIT([msrc], [0.1.0])
AC_CONFIG_SRCDIR([msrc.pc.in])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_MSG_CHECKING([for GCC 16 or later])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
    #if __GNUC__ < 16 && __clang_major__ < 22
    #error too old
    #endif]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([msrc is written in C23, and needs GCC 16 or Clang 22; name one with CC=...])])
AC_PROG_AWK
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian package pkg-config)])])
AC_PATH_PROG([PYTHON], [python3], [python3])

MSRC_LIBRARY([Parma Polyhedra's C interface], [libppl-dev], [], [ppl_c.h], [ppl_initialize],
             [-lppl_c -lppl -lgmpxx -lstdc++])
MSRC_LIBRARY([GLPK], [libglpk-dev and libltdl-dev], [], [glpk.h], [glp_simplex],
             [-lglpk -lcolamd -lamd -lsuitesparseconfig -lltdl -lz])
MSRC_LIBRARY([isl], [libisl-dev], [isl], [isl/ctx.h], [isl_ctx_alloc], [-lisl])
MSRC_LIBRARY([GMP], [libgmp-dev], [gmp], [gmp.h], [mpq_init], [-lgmp])
MSRC_LIBRARY([Jansson], [libjansson-dev], [jansson], [jansson.h], [json_dumps], [-ljansson])
MSRC_LIBRARY([Expat], [libexpat1-dev], [expat], [expat.h], [XML_ParserCreate], [-lexpat])
MSRC_LIBRARY([GLib 2.68], [libglib2.0-dev], [glib-2.0 >= 2.68], [glib.h], [g_memdup2],
             [-lglib-2.0 -lpcre2-8])
MSRC_REPORT_MISSING
AC_SUBST([DEPENDENCIES_CFLAGS])
AC_SUBST([DEPENDENCIES_LIBS], ["$DEPENDENCIES_LIBS -lm"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [EXTRA_CFLAGS="-Werror"])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
  [EXTRA_CFLAGS="$EXTRA_CFLAGS -fsanitize=address,undefined -fno-sanitize-recover=all"
   EXTRA_CFLAGS="$EXTRA_CFLAGS -fno-omit-frame-pointer -DMSRC_SANITIZERS"])
AC_SUBST([EXTRA_CFLAGS])

# Loading and relocating the shared libraries takes longer than checking a small model.
AC_ARG_ENABLE([static-command],
  [AS_HELP_STRING([--disable-static-command], [link the msrc command with shared libraries])])
AC_MSG_CHECKING([whether to link the command with static archives])
static_command=no
AS_IF([test "$enable_static_command" != no && test "$enable_sanitizers" != yes],
  [MSRC_TRY_LINK([], [-no-pie -static-libgcc $msrc_archives -lm -pthread], [AC_LANG_PROGRAM],
                 [static_command=yes])])
AC_MSG_RESULT([$static_command])
AS_IF([test $static_command = yes],
  [COMMAND_LDFLAGS="-Wc,-no-pie -Wc,-static-libgcc" COMMAND_LIBS="$msrc_archives -lm -pthread"],
  [COMMAND_LIBS=$DEPENDENCIES_LIBS])
AC_SUBST([COMMAND_LDFLAGS])
AC_SUBST([COMMAND_LIBS])

AC_CONFIG_FILES([Makefile msrc.pc])
AC_OUTPUT
