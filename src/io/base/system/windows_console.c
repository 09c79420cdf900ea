/* Windows: the start and end of the process, and its console. */
#include "io/base/system.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <winternl.h>

#define PROCESS_TAKES_LONG_PATHS 0x80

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

/* The C library keeps the descriptors of the standard streams even in a process that has none. */
void system_hold_standard_streams(void)
{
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
