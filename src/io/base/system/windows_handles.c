#include "io/base/system/windows_handles.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

int windows_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_TOO_LARGE:
        return EFBIG;
    default:
        return EIO;
    }
}

WCHAR *windows_widen(const char *path)
{
    return g_utf8_to_utf16(g_utf8_validate(path, -1, NULL) ? path : "<", -1, NULL, NULL, NULL);
}

HANDLE windows_open(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    g_autofree WCHAR *wide = windows_widen(path);
    HANDLE handle =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return handle;
    int cause = windows_errno();
    errno = cause == EACCES && g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR : cause;
    return NULL;
}

int windows_descriptor(HANDLE handle)
{
    return handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
}
