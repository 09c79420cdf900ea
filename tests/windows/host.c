/* host [DLL]: a program with threads and OpenGL of its own, which uses fragsynth.dll. It loads DLL
 * first, as RenderDoc is injected. */
#include <fragsynth.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define EXPECT(condition) ((condition) ? (void)0 : give_up(#condition))

static void give_up(const char *condition)
{
    fprintf(stderr, "not so: %s\n%s\n", condition, fsy_error_message());
    exit(EXIT_FAILURE);
}

static void print_note(void *user, const char *message)
{
    (void)user;
    puts(message);
}

static DWORD WINAPI open_session(void *session)
{
    fsy_options options = fsy_default_options();
    options.log = print_note;
    EXPECT(fsy_open(&options, session) == FSY_OK);
    return 0;
}

static DWORD WINAPI turn_picture(void *session)
{
    uint8_t pixels[] = {1, 2, 3, 4, 5, 6}, turned[] = {6, 5, 4, 3, 2, 1};
    fsy_step step = fsy_default_step();
    step.kind = FSY_STEP_ROTATE;
    step.degrees = 180;
    fsy_filter_job job = fsy_default_filter_job();
    job.input = (fsy_image){3, 2, 1, FSY_U8, pixels};
    job.steps = &step;
    job.step_count = 1;
    fsy_image result = {0};
    EXPECT(fsy_filter(session, &job, &result) == FSY_OK);
    EXPECT(result.pixels && memcmp(result.pixels, turned, sizeof turned) == 0);
    fsy_image_free(&result);
    return 0;
}

static void on_another_thread(LPTHREAD_START_ROUTINE work, void *user)
{
    EXPECT(WaitForSingleObject(CreateThread(NULL, 0, work, user, 0, NULL), INFINITE) == 0);
}

static BOOL CALLBACK count_window(HWND window, LPARAM count)
{
    DWORD process = 0;
    WCHAR kind[32] = L"";
    GetWindowThreadProcessId(window, &process);
    GetClassNameW(window, kind, ARRAYSIZE(kind));
    if (process == GetCurrentProcessId() && wcsstr(kind, L"fragsynth")) {
        EXPECT(!IsWindowVisible(window));
        EXPECT(SendMessageTimeoutW(window, WM_CLOSE, 0, 0, SMTO_NORMAL, 30000, NULL));
        ++*(int *)count;
    }
    return TRUE;
}

/* Each of the library's must be hidden, answer, and stay when it is asked to close. */
static int count_windows(void)
{
    int count = 0;
    EnumWindows(count_window, (LPARAM)&count);
    return count;
}

static HGLRC make_own_context(void)
{
    HDC surface =
        GetDC(CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
    EXPECT(SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format));
    HGLRC context = wglCreateContext(surface);
    EXPECT(context && wglMakeCurrent(surface, context));
    return context;
}

int main(int count, char **words)
{
    EXPECT(count < 2 || LoadLibraryA(words[1]));
    HGLRC own = make_own_context();
    fsy_session *sessions[2] = {0};
    open_session(&sessions[0]);
    on_another_thread(open_session, &sessions[1]);
    EXPECT(wglGetCurrentContext() == own);
    EXPECT(count_windows() == 2);
    for (int i = 0; i < 2; i++) {
        turn_picture(sessions[i]);
        on_another_thread(turn_picture, sessions[i]);
        fsy_close(sessions[i]);
        EXPECT(wglGetCurrentContext() == own);
    }
    EXPECT(count_windows() == 0);
    return EXIT_SUCCESS;
}
