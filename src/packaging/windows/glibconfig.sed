# Turns the glibconfig.h of 64-bit Linux into that of 64-bit Windows, where a long has 32 bits.
/^typedef/s/ long / long long /
/_CONSTANT/s/L)$/LL)/
/_MODIFIER\|_FORMAT/s/"l/"ll/
/GLIB_SIZEOF_LONG/s/8/4/
/G_M..S\{1,2\}IZE/s/G_M\(..\)\(U\?\)LONG/G_M\1\2INT64/
/POINTER/s/(g\(u\?\)long)/(g\1int64)/
/LONG_TO_/s/INT64/INT32/
s/G_OS_UNIX/G_OS_WIN32\n#define G_PLATFORM_WIN32/
s/G_THREADS_IMPL_POSIX/G_THREADS_IMPL_WIN32/
s/typedef int GPid/typedef void *GPid/
/G_DIR_SEPARATOR/s,/,\\\\,
/G_SEARCHPATH_SEPARATOR/s/:/;/
/GLIB_HAVE_ALLOCA_H\|G_VA_COPY_AS_ARRAY\|G_HAVE_GNUC_VISIBILITY\|GLIB_USING_SYSTEM_PRINTF/d
