/* Windows: what a path names, renaming, and listing a folder. */
#include "io/base/system.h"

#include "io/base/system/windows_handles.h"

#include <errno.h>
#include <io.h>
#include <string.h>

#define BUSY_MILLISECONDS 2000 /* for which a virus scanner or a viewer may hold a file */
#define TICKS_A_MICROSECOND 10
#define SECONDS_BEFORE_1970 11644473600 /* since 1601, when a file's time starts */

static HANDLE open_for_facts(const char *path)
{
    return windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

bool system_can_write(const char *path)
{
    g_autofree WCHAR *wide = windows_widen(path);
    DWORD kind = GetFileAttributesW(wide) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY);
    errno = EACCES;
    return kind != FILE_ATTRIBUTE_READONLY;
}

char *system_real_path(const char *path)
{
    HANDLE handle = open_for_facts(path);
    if (!handle)
        return NULL;
    DWORD size = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    g_autofree WCHAR *wide = g_new0(WCHAR, size + 1);
    GetFinalPathNameByHandleW(handle, wide, size + 1, 0);
    CloseHandle(handle);
    g_autofree char *real = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    const char *share = "\\\\?\\UNC", *drive = "\\\\?\\";
    if (!real || !g_str_has_prefix(real, drive)) /* as on some RAM disks */
        return g_canonicalize_filename(path, NULL);
    return g_str_has_prefix(real, share) ? g_strconcat("\\", real + strlen(share), NULL)
                                         : g_strdup(real + strlen(drive));
}

char *system_file_identity(const char *path)
{
    BY_HANDLE_FILE_INFORMATION file = {0};
    FILE_BASIC_INFO times = {0};
    HANDLE handle = open_for_facts(path); /* reading it reports a failure */
    if (handle) {
        GetFileInformationByHandle(handle, &file);
        GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
        CloseHandle(handle);
    }
    return g_strdup_printf("%lu.%lu %lu.%lu %lld %lld %s", file.nFileIndexHigh, file.nFileIndexLow,
                           file.nFileSizeHigh, file.nFileSizeLow, times.LastWriteTime.QuadPart,
                           times.ChangeTime.QuadPart, path);
}

/* It has the true letter case and the long name. A file's index is not unique on every drive. */
char *system_file_key(const char *path)
{
    return system_real_path(path);
}

uint64_t system_free_space(const char *folder)
{
    g_autofree char *closed = g_build_filename(folder, "\\", NULL); /* as a share must be */
    g_autofree WCHAR *wide = windows_widen(closed);
    ULARGE_INTEGER room;
    return GetDiskFreeSpaceExW(wide, &room, NULL, NULL) ? room.QuadPart : UINT64_MAX;
}

int64_t system_modified_at(const char *path)
{
    g_autofree WCHAR *wide = windows_widen(path);
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!GetFileAttributesExW(wide, GetFileExInfoStandard, &facts))
        return INT64_MAX;
    FILETIME time = facts.ftLastWriteTime;
    int64_t ticks = (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return ticks / TICKS_A_MICROSECOND - SECONDS_BEFORE_1970 * G_USEC_PER_SEC;
}

/* g_stat() from Microsoft's compiler fills in another struct, whose size field has 32 bits. */
int system_stat(const char *path, GStatBuf *status)
{
    HANDLE handle = open_for_facts(path);
    if (!handle)
        return -1;
    int file = windows_descriptor(handle), result = _fstat64(file, status);
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts) &&
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        status->st_mode = (status->st_mode & ~_S_IFMT) | _S_IFDIR;
    _close(file);
    return result;
}

/* As on POSIX, where the file system can: readers of the old file keep it. */
static bool replace_under_readers(const char *from, const char *to)
{
    enum { RENAME_INFO_EX = 22, REPLACES = 1, AS_POSIX = 2 }; /* which mingw's headers lack */
    g_autofree char *whole = g_canonicalize_filename(to, NULL);
    g_autofree WCHAR *name = windows_widen(whole);
    size_t name_size = wcslen(name) * sizeof *name, size = sizeof(FILE_RENAME_INFO) + name_size;
    g_autofree FILE_RENAME_INFO *request = g_malloc0(size);
    request->ReplaceIfExists = REPLACES | AS_POSIX;
    request->FileNameLength = (DWORD)name_size;
    memcpy(request->FileName, name, name_size);
    HANDLE handle = windows_open(from, DELETE, OPEN_EXISTING, 0);
    bool done = handle && SetFileInformationByHandle(handle, (int)RENAME_INFO_EX, request, size);
    if (handle)
        CloseHandle(handle);
    return done;
}

/* g_rename() fails while anyone has the old file open. */
int system_rename(const char *old_path, const char *new_path)
{
    g_autofree WCHAR *from = windows_widen(old_path), *to = windows_widen(new_path);
    for (int waited = 0; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
         waited += POLL_MILLISECONDS) {
        int cause = windows_errno();
        bool is_held = cause == EACCES || cause == EBUSY;
        if (is_held && replace_under_readers(old_path, new_path))
            break;
        errno = is_held ? EBUSY : cause;
        if (!is_held || waited >= BUSY_MILLISECONDS)
            return -1;
        Sleep(POLL_MILLISECONDS);
    }
    return 0;
}

/* g_dir_open() takes no folder of 260 characters or more. */
struct system_listing {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool has_entry;
    char *name;
};

system_listing *system_list(const char *path, GError **error)
{
    g_autofree char *everything = g_build_filename(path, "*", NULL);
    g_autofree WCHAR *wide = windows_widen(everything);
    system_listing listing = {0};
    listing.search = FindFirstFileW(wide, &listing.entry);
    listing.has_entry = listing.search != INVALID_HANDLE_VALUE;
    if (listing.has_entry || GetLastError() == ERROR_FILE_NOT_FOUND) /* an empty drive */
        return g_memdup2(&listing, sizeof listing);
    int cause = windows_errno();
    g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause), "%s: cannot list: %s",
                path, g_strerror(cause));
    errno = cause;
    return NULL;
}

const char *system_next_name(system_listing *listing)
{
    while (listing->has_entry) {
        g_free(listing->name);
        listing->name = g_utf16_to_utf8(listing->entry.cFileName, -1, NULL, NULL, NULL);
        listing->has_entry = FindNextFileW(listing->search, &listing->entry);
        if (listing->name && strcmp(listing->name, ".") != 0 && strcmp(listing->name, "..") != 0)
            return listing->name;
    }
    return NULL;
}

void system_listing_free(system_listing *listing)
{
    FindClose(listing->search);
    g_free(listing->name);
    g_free(listing);
}
