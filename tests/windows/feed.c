/* feed LINE COMMAND: starts the command on a pipe of Windows' own, which gets the line and then
 * stays open. Gives the command's status. */
#include <string.h>
#include <windows.h>

static BOOL WINAPI outlast_control_c(DWORD event)
{
    return event == CTRL_C_EVENT;
}

int main(int count, char **words)
{
    STARTUPINFOA start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    SECURITY_ATTRIBUTES handed_down = {sizeof handed_down, NULL, TRUE};
    PROCESS_INFORMATION child;
    HANDLE pipe;
    DWORD written, status = 1;
    SetConsoleCtrlHandler(outlast_control_c, TRUE);
    if (count == 3 && CreatePipe(&start.hStdInput, &pipe, &handed_down, 0) &&
        WriteFile(pipe, words[1], (DWORD)strlen(words[1]), &written, NULL) &&
        CreateProcessA(NULL, words[2], NULL, NULL, TRUE, 0, NULL, NULL, &start, &child) &&
        WaitForSingleObject(child.hProcess, INFINITE) == WAIT_OBJECT_0)
        GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
