# MSRC_LIBRARY(NAME, DEBIAN-PACKAGE, PKG-CONFIG-MODULE, HEADER, FUNCTION, LIBRARIES)
#
# Requires a library, and appends to DEPENDENCIES_CFLAGS, DEPENDENCIES_LIBS and msrc_archives.
# LIBRARIES is all that a static link needs. Without a module, it also serves the dynamic link.
# Call it for a library before those that the library uses.
AC_DEFUN([MSRC_LIBRARY], [
  AC_MSG_CHECKING([for $1])
  m4_ifblank([$3],
    [msrc_cflags= msrc_libs="$6"],
    [msrc_cflags=`$PKG_CONFIG --cflags "$3" 2>&AS_MESSAGE_LOG_FD`
     msrc_libs=`$PKG_CONFIG --libs "$3" 2>&AS_MESSAGE_LOG_FD`])
  MSRC_TRY_LINK([$msrc_cflags], [$msrc_libs],
    [AC_LANG_PROGRAM([[#include <$4>]], [[void *volatile function = $5; return !function;]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     msrc_missing="$msrc_missing
  $1 (Debian package $2)"])
  AS_VAR_APPEND([DEPENDENCIES_CFLAGS], [" $msrc_cflags"])
  AS_VAR_APPEND([DEPENDENCIES_LIBS], [" $msrc_libs"])
  AS_VAR_APPEND([msrc_archives], [" m4_bpatsubst([$6], [-l\([^ ]+\)], [-l:lib\1.a])"])
])

# Stops with one message that names every library that MSRC_LIBRARY did not find.
AC_DEFUN([MSRC_REPORT_MISSING], [
  AS_IF([test -n "$msrc_missing"], [AC_MSG_ERROR([these libraries are missing:$msrc_missing])])
])

# MSRC_TRY_LINK(CPPFLAGS, LIBS, PROGRAM, IF-IT-LINKS, IF-NOT)
AC_DEFUN([MSRC_TRY_LINK], [
  msrc_saved_cppflags=$CPPFLAGS msrc_saved_libs=$LIBS
  CPPFLAGS="$CPPFLAGS $1" LIBS="$2 $LIBS"
  AC_LINK_IFELSE([$3], [$4], [$5])
  CPPFLAGS=$msrc_saved_cppflags LIBS=$msrc_saved_libs
])
