#include "io/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <winternl.h>

#define MOST_BYTES_A_CALL ((size_t)1 << 26)
#define MOST_NAME_TRIES 100
#define BUSY_MILLISECONDS 2000 /* for which a virus scanner or a viewer may hold a file */
#define POLL_MILLISECONDS 10
#define PROCESS_TAKES_LONG_PATHS 0x80
#define TICKS_A_MICROSECOND 10
#define SECONDS_BEFORE_1970 11644473600 /* since 1601, when a file's time starts */

/* Files */

static int last_errno(void)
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

/* Text that is not UTF-8 gives a name that no file can have. */
static WCHAR *widen(const char *path)
{
    return g_utf8_to_utf16(g_utf8_validate(path, -1, NULL) ? path : "<", -1, NULL, NULL, NULL);
}

/* Shared as on POSIX, so that the file can be renamed or removed while open. NULL and errno. */
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    g_autofree WCHAR *wide = widen(path);
    HANDLE handle =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return handle;
    int cause = last_errno();
    errno = cause == EACCES && g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR : cause;
    return NULL;
}

static HANDLE open_for_facts(const char *path)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static int descriptor_of(HANDLE handle)
{
    return handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
}

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file);
}

int system_open(const char *path, system_access access)
{
    static const DWORD rights[] = {GENERIC_READ, GENERIC_WRITE, GENERIC_READ | GENERIC_WRITE};
    bool updates = access == SYSTEM_UPDATE;
    return descriptor_of(open_handle(path, rights[access], updates ? OPEN_ALWAYS : OPEN_EXISTING,
                                     updates ? FILE_FLAG_OPEN_REPARSE_POINT : 0));
}

int system_open_unique(char *pattern, G_GNUC_UNUSED int permissions)
{
    char *blank = g_strrstr(pattern, "XXXXXX");
    for (int tries = 1;; tries++) {
        for (size_t i = 0; i < strlen("XXXXXX"); i++)
            blank[i] = (char)g_random_int_range('A', 'Z' + 1);
        HANDLE handle = open_handle(pattern, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, 0);
        if (handle || errno != EEXIST || tries == MOST_NAME_TRIES)
            return descriptor_of(handle);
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
            return last_errno();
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
            return last_errno();
    }
    return 0;
}

bool system_can_write(const char *path)
{
    g_autofree WCHAR *wide = widen(path);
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
    g_autofree WCHAR *wide = widen(closed);
    ULARGE_INTEGER room;
    return GetDiskFreeSpaceExW(wide, &room, NULL, NULL) ? room.QuadPart : UINT64_MAX;
}

int64_t system_modified_at(const char *path)
{
    g_autofree WCHAR *wide = widen(path);
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!GetFileAttributesExW(wide, GetFileExInfoStandard, &facts))
        return INT64_MAX;
    FILETIME time = facts.ftLastWriteTime;
    int64_t ticks = (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return ticks / TICKS_A_MICROSECOND - SECONDS_BEFORE_1970 * G_USEC_PER_SEC;
}

/* In place of GLib's own */

/* That of a GLib from Microsoft's compiler fills in another struct, with a size of 32 bits. */
int g_stat(const gchar *filename, GStatBuf *buf)
{
    HANDLE handle = open_for_facts(filename);
    if (!handle)
        return -1;
    int file = descriptor_of(handle), result = _fstat64(file, buf);
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts) &&
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        buf->st_mode = (buf->st_mode & ~_S_IFMT) | _S_IFDIR;
    _close(file);
    return result;
}

/* As on POSIX, where the file system can: readers of the old file keep it. */
static bool replace_under_readers(const char *from, const char *to)
{
    enum { RENAME_INFO_EX = 22, REPLACES = 1, AS_POSIX = 2 }; /* which mingw's headers lack */
    g_autofree char *whole = g_canonicalize_filename(to, NULL);
    g_autofree WCHAR *name = widen(whole);
    size_t name_size = wcslen(name) * sizeof *name, size = sizeof(FILE_RENAME_INFO) + name_size;
    g_autofree FILE_RENAME_INFO *request = g_malloc0(size);
    request->ReplaceIfExists = REPLACES | AS_POSIX;
    request->FileNameLength = (DWORD)name_size;
    memcpy(request->FileName, name, name_size);
    HANDLE handle = open_handle(from, DELETE, OPEN_EXISTING, 0);
    bool done = handle && SetFileInformationByHandle(handle, (int)RENAME_INFO_EX, request, size);
    if (handle)
        CloseHandle(handle);
    return done;
}

/* GLib's fails while anyone has the old file open. */
int g_rename(const gchar *oldfilename, const gchar *newfilename)
{
    g_autofree WCHAR *from = widen(oldfilename), *to = widen(newfilename);
    for (int waited = 0; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
         waited += POLL_MILLISECONDS) {
        int cause = last_errno();
        bool is_held = cause == EACCES || cause == EBUSY;
        if (is_held && replace_under_readers(oldfilename, newfilename))
            break;
        errno = is_held ? EBUSY : cause;
        if (!is_held || waited >= BUSY_MILLISECONDS)
            return -1;
        Sleep(POLL_MILLISECONDS);
    }
    return 0;
}

/* GLib's listing takes no folder of 260 characters or more. */
struct _GDir {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool has_entry;
    char *name;
};

GDir *g_dir_open(const gchar *path, G_GNUC_UNUSED guint flags, GError **error)
{
    g_autofree char *everything = g_build_filename(path, "*", NULL);
    g_autofree WCHAR *wide = widen(everything);
    GDir dir = {0};
    dir.search = FindFirstFileW(wide, &dir.entry);
    dir.has_entry = dir.search != INVALID_HANDLE_VALUE;
    if (dir.has_entry || GetLastError() == ERROR_FILE_NOT_FOUND) /* an empty drive */
        return g_memdup2(&dir, sizeof dir);
    int cause = last_errno();
    g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause), "%s: cannot list: %s",
                path, g_strerror(cause));
    errno = cause;
    return NULL;
}

const gchar *g_dir_read_name(GDir *dir)
{
    while (dir->has_entry) {
        g_free(dir->name);
        dir->name = g_utf16_to_utf8(dir->entry.cFileName, -1, NULL, NULL, NULL);
        dir->has_entry = FindNextFileW(dir->search, &dir->entry);
        if (dir->name && strcmp(dir->name, ".") != 0 && strcmp(dir->name, "..") != 0)
            return dir->name;
    }
    return NULL;
}

void g_dir_close(GDir *dir)
{
    FindClose(dir->search);
    g_free(dir->name);
    g_free(dir);
}

/* Pipes and programs */

typedef struct PolledStream {
    GInputStream parent;
    HANDLE handle;
    bool owns_handle;
} PolledStream;

/* A read that waits on a pipe cannot be cancelled, so it starts only once there are bytes. */
static gssize read_polled(GInputStream *stream, void *bytes, gsize size, GCancellable *cancellable,
                          GError **error)
{
    HANDLE handle = ((PolledStream *)stream)->handle;
    for (DWORD ready; PeekNamedPipe(handle, NULL, 0, NULL, &ready, NULL) && ready == 0;) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return -1;
        Sleep(POLL_MILLISECONDS);
    }
    DWORD got = 0;
    if (ReadFile(handle, bytes, (DWORD)MIN(size, MOST_BYTES_A_CALL), &got, NULL) ||
        GetLastError() == ERROR_BROKEN_PIPE)
        return got;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror(last_errno()));
    return -1;
}

static gboolean close_polled(GInputStream *stream, G_GNUC_UNUSED GCancellable *cancellable,
                             G_GNUC_UNUSED GError **error)
{
    const PolledStream *self = (PolledStream *)stream;
    return !self->owns_handle || CloseHandle(self->handle);
}

static void init_polled_class(void *class, G_GNUC_UNUSED void *user)
{
    G_INPUT_STREAM_CLASS(class)->read_fn = read_polled;
    G_INPUT_STREAM_CLASS(class)->close_fn = close_polled;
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

/* The C library keeps their descriptors even in a process that has none. */
void system_hold_standard_streams(void)
{
}

GInputStream *system_open_stream(const char *path)
{
    static GType type;
    if (g_once_init_enter(&type))
        g_once_init_leave(&type, g_type_register_static_simple(
                                     G_TYPE_INPUT_STREAM, "PolledStream", sizeof(GInputStreamClass),
                                     init_polled_class, sizeof(PolledStream), NULL, 0));
    HANDLE handle =
        path ? open_handle(path, GENERIC_READ, OPEN_EXISTING, 0) : GetStdHandle(STD_INPUT_HANDLE);
    if (!handle)
        return NULL;
    PolledStream *stream = g_object_new(type, NULL);
    stream->handle = handle;
    stream->owns_handle = path != NULL;
    return &stream->parent;
}

/* A pipe's size is fixed when it is made. */
void system_widen_pipe(G_GNUC_UNUSED void *stream)
{
}

/* Only an .exe: cmd would run a .bat, and take & or % in a file's name for its own. Nor is the
 * current folder searched, which may be a stranger's project. */
char *system_find_program(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *file = g_strconcat(name, g_str_has_suffix(lower, ".exe") ? "" : ".exe", NULL);
    if (strpbrk(name, "/\\"))
        return g_steal_pointer(&file);
    g_autofree char *home = g_win32_get_package_installation_directory_of_module(NULL);
    g_autofree char *places = g_strconcat(home, ";", home, "\\bin;", g_getenv("PATH"), NULL);
    g_auto(GStrv) folders = g_strsplit(g_strdelimit(places, "\"", ';'), ";", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, file, NULL);
        if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return g_build_filename(home, file, NULL);
}

/* The process and its console */

static UINT first_code_page;

static void restore_code_page(void)
{
    SetConsoleOutputCP(first_code_page);
}

/* The manifest asks for this too, but is heard only where an administrator has allowed it. */
static void take_long_paths(void)
{
    PROCESS_BASIC_INFORMATION process;
    if (NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process,
                                  sizeof process, NULL) == 0)
        process.PebBaseAddress->Reserved2[0] |= PROCESS_TAKES_LONG_PATHS;
}

char **system_start(G_GNUC_UNUSED char **arguments)
{
    take_long_paths();
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    first_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    return g_win32_get_command_line();
}

int system_terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) ? screen.dwSize.X
                                                                               : 0;
}

void system_hold_window(void)
{
    HANDLE keys = GetStdHandle(STD_INPUT_HANDLE);
    DWORD process, count;
    if (GetConsoleProcessList(&process, 1) != 1 || !IsWindowVisible(GetConsoleWindow()) ||
        system_terminal_columns() == 0 || !FlushConsoleInputBuffer(keys))
        return;
    fputs("Press a key to close this window.\n", stderr);
    for (INPUT_RECORD input; ReadConsoleInputW(keys, &input, 1, &count);)
        if (input.EventType == KEY_EVENT && input.Event.KeyEvent.bKeyDown)
            break;
}

static void (*stop_handler)(int number);

void system_end_by_signal(G_GNUC_UNUSED int number)
{
    restore_code_page();
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

static DWORD WINAPI end_after_grace(G_GNUC_UNUSED void *user)
{
    Sleep(1000 * SYSTEM_GRACE_SECONDS);
    system_end_by_signal(SIGINT);
    return 0;
}

static BOOL WINAPI on_console_event(DWORD event)
{
    static LONG count;
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (is_key && InterlockedIncrement(&count) > 1)
        system_end_by_signal(SIGINT);
    stop_handler(is_key ? SIGINT : SIGTERM);
    if (is_key)
        CloseHandle(CreateThread(NULL, 0, end_after_grace, NULL, 0, NULL));
    else
        end_after_grace(NULL); /* the console is closing, and ends us once this returns */
    return TRUE;
}

void system_catch_signals(void (*on_stop)(int number))
{
    stop_handler = on_stop;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

/* Large blocks go back as they are freed. */
void system_trim_heap(void)
{
}
