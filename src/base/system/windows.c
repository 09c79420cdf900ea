#include "base/platform.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

static SRWLOCK mutexes[] = {SRWLOCK_INIT, SRWLOCK_INIT};

double platform_seconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

long platform_process_id(void)
{
    return (long)GetCurrentProcessId();
}

void platform_lock(platform_mutex mutex)
{
    AcquireSRWLockExclusive(&mutexes[mutex]);
}

void platform_unlock(platform_mutex mutex)
{
    ReleaseSRWLockExclusive(&mutexes[mutex]);
}

typedef struct shares {
    void (*work)(void *user, int part);
    void *user;
    LONG taken;
} shares;

static void CALLBACK take_shares(PTP_CALLBACK_INSTANCE instance, void *given, PTP_WORK task)
{
    (void)instance, (void)task;
    shares *shares = given;
    for (int part; (part = InterlockedIncrement(&shares->taken) - 1) < PLATFORM_PARTS;)
        shares->work(shares->user, part);
}

void platform_share_work(void (*work)(void *user, int part), void *user)
{
    shares shares = {work, user};
    PTP_WORK task = CreateThreadpoolWork(take_shares, &shares, NULL);
    for (int i = 1; task && i < PLATFORM_PARTS; i++)
        SubmitThreadpoolWork(task);
    take_shares(NULL, &shares, task);
    if (task) {
        WaitForThreadpoolWorkCallbacks(task, TRUE);
        CloseThreadpoolWork(task);
    }
}

platform_function platform_loaded_function(const char *library, const char *name)
{
    HMODULE module = GetModuleHandleA(library);
    return module ? (platform_function)GetProcAddress(module, name) : NULL;
}

bool platform_has_room(size_t bytes, int threads_a_core)
{
    (void)bytes, (void)threads_a_core;
    return true;
}

bool platform_cache_home(text *path)
{
    WCHAR wide[MAX_PATH];
    char folder[3 * MAX_PATH];
    DWORD length = GetEnvironmentVariableW(L"LOCALAPPDATA", wide, MAX_PATH);
    if (length == 0 || length >= MAX_PATH ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, folder, sizeof folder, NULL, NULL))
        return false;
    text_append(path, "%s", folder);
    return true;
}

/* For free(). A path is UTF-8, unless it came from a host's getenv(), in the host's code page. */
static WCHAR *widen(const char *path)
{
    bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) > 0;
    size_t capacity = strlen(path) + 1;
    WCHAR *wide = calloc(capacity, sizeof *wide);
    if (wide)
        MultiByteToWideChar(is_utf8 ? CP_UTF8 : CP_ACP, 0, path, -1, wide, (int)capacity);
    return wide;
}

static HANDLE open_file(const WCHAR *path, DWORD access, DWORD disposition)
{
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       disposition, FILE_ATTRIBUTE_NORMAL, NULL);
}

char *platform_read_file(const char *path, size_t limit, size_t *size)
{
    WCHAR *wide = widen(path);
    HANDLE file = wide ? open_file(wide, GENERIC_READ, OPEN_EXISTING) : INVALID_HANDLE_VALUE;
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD high = 0, wanted = GetFileSize(file, &high), got = 0;
    bool fits = wanted != INVALID_FILE_SIZE && high == 0 && wanted <= limit;
    char *bytes = fits ? calloc((size_t)wanted + 1, 1) : NULL;
    if (bytes && !(ReadFile(file, bytes, wanted, &got, NULL) && got == wanted)) {
        free(bytes);
        bytes = NULL;
    }
    CloseHandle(file);
    *size = got;
    return bytes;
}

static void make_parent_folders(WCHAR *path)
{
    for (WCHAR *slash = wcspbrk(path + 1, L"/\\"); slash; slash = wcspbrk(slash + 1, L"/\\")) {
        *slash = L'\0';
        CreateDirectoryW(path, NULL);
        *slash = L'\\';
    }
}

static bool write_and_move(const WCHAR *draft, const WCHAR *path, const void *bytes, size_t size)
{
    HANDLE file = open_file(draft, GENERIC_WRITE, CREATE_ALWAYS);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    DWORD count = 0;
    bool written = WriteFile(file, bytes, (DWORD)size, &count, NULL) && count == size;
    if (CloseHandle(file) && written && MoveFileExW(draft, path, MOVEFILE_REPLACE_EXISTING))
        return true;
    DeleteFileW(draft);
    return false;
}

bool platform_replace_file(const char *folder, const char *name, const void *bytes, size_t size)
{
    text paths[2] = {0};
    text_append(&paths[0], "%s/.%s.%lu", folder, name, GetCurrentThreadId());
    text_append(&paths[1], "%s/%s", folder, name);
    WCHAR *draft = paths[0].failed ? NULL : widen(paths[0].chars);
    WCHAR *path = paths[1].failed ? NULL : widen(paths[1].chars);
    if (path)
        make_parent_folders(path);
    bool replaced = draft && path && write_and_move(draft, path, bytes, size);
    free(draft);
    free(path);
    text_free(&paths[0]);
    text_free(&paths[1]);
    return replaced;
}
