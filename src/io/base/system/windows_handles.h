/* What the files for Windows share: UTF-8 paths and errno on top of the system's handles. */
#ifndef IO_BASE_SYSTEM_WINDOWS_HANDLES_H
#define IO_BASE_SYSTEM_WINDOWS_HANDLES_H

#include <glib.h>
#include <windows.h>

#define MOST_BYTES_A_CALL ((size_t)1 << 26)
#define POLL_MILLISECONDS 10

/* GetLastError() as an errno. */
int windows_errno(void);

/* For g_free(). Text that is not UTF-8 gives a name that no file can have. */
WCHAR *windows_widen(const char *path);

/* Shared as on POSIX, so that the file can be renamed or removed while open. NULL and errno. */
HANDLE windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags);

/* Takes over the handle. -1 for NULL. */
int windows_descriptor(HANDLE handle);

#endif
