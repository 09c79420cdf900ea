/* Windows: opening, reading, writing and locking files. */
#include "io/base/system.h"

#include "io/base/system/windows_handles.h"

#include <errno.h>
#include <io.h>
#include <string.h>

#define MOST_NAME_TRIES 100

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file);
}

int system_open(const char *path, system_access access)
{
    static const DWORD rights[] = {GENERIC_READ, GENERIC_WRITE, GENERIC_READ | GENERIC_WRITE};
    bool updates = access == SYSTEM_UPDATE;
    return windows_descriptor(windows_open(path, rights[access],
                                           updates ? OPEN_ALWAYS : OPEN_EXISTING,
                                           updates ? FILE_FLAG_OPEN_REPARSE_POINT : 0));
}

int system_open_unique(char *pattern, G_GNUC_UNUSED int permissions)
{
    char *blank = g_strrstr(pattern, "XXXXXX");
    for (int tries = 1;; tries++) {
        for (size_t i = 0; i < strlen("XXXXXX"); i++)
            blank[i] = (char)g_random_int_range('A', 'Z' + 1);
        HANDLE handle = windows_open(pattern, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, 0);
        if (handle || errno != EEXIST || tries == MOST_NAME_TRIES)
            return windows_descriptor(handle);
    }
}

void system_set_permissions(G_GNUC_UNUSED int file, G_GNUC_UNUSED unsigned mode,
                            G_GNUC_UNUSED unsigned group)
{
}

static OVERLAPPED position(int64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

int system_read(int file, int64_t offset, void *bytes, size_t size, size_t *count)
{
    size_t done = 0;
    for (DWORD got = 1; done < size && got != 0; done += got) {
        OVERLAPPED at = position(offset + (int64_t)done);
        if (!ReadFile(handle_of(file), (char *)bytes + done,
                      (DWORD)MIN(size - done, MOST_BYTES_A_CALL), &got, offset < 0 ? NULL : &at) &&
            GetLastError() != ERROR_HANDLE_EOF && GetLastError() != ERROR_BROKEN_PIPE)
            return windows_errno();
    }
    *count += done;
    return 0;
}

int system_write(int file, int64_t offset, const void *bytes, size_t size)
{
    DWORD put = 0;
    for (size_t done = 0; done < size; done += put) {
        OVERLAPPED at = position(offset + (int64_t)done);
        if (!WriteFile(handle_of(file), (const char *)bytes + done,
                       (DWORD)MIN(size - done, MOST_BYTES_A_CALL), &put, offset < 0 ? NULL : &at))
            return windows_errno();
    }
    return 0;
}

int system_try_lock(int file)
{
    HANDLE handle = (HANDLE)_get_osfhandle(file);
    OVERLAPPED start = {0};
    FILE_STANDARD_INFO facts;
    if (!LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &start) &&
        GetLastError() == ERROR_LOCK_VIOLATION)
        return EBUSY;
    bool is_known = GetFileInformationByHandleEx(handle, FileStandardInfo, &facts, sizeof facts);
    return is_known && facts.DeletePending ? ENOENT : 0;
}
