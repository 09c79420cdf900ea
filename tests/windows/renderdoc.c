/* A renderdoc.dll that only prints when a capture starts and ends. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

/* Places in RenderDoc's table of functions. */
enum { COUNT_CAPTURES = 13, GET_CAPTURE, START = 19, IS_CAPTURING, END, DISCARD = 24, TABLE_SIZE };

typedef void (*function)(void);

static uint32_t is_capturing;

static uint32_t count_captures(void)
{
    return 1;
}

static uint32_t get_capture(uint32_t index, char *path, uint32_t *size, const uint64_t *time)
{
    (void)index, (void)time;
    static const char name[] = "mock.rdc";
    *size = sizeof name;
    if (path)
        memcpy(path, name, sizeof name);
    return 1;
}

static uint32_t turn(const char *event, uint32_t state)
{
    is_capturing = state;
    printf("%s, %s\n", event, wglGetCurrentContext() ? "in a context" : "with no context");
    return 1;
}

static void start(void)
{
    turn("start", 1);
}

static uint32_t end(void)
{
    return turn("end", 0);
}

static uint32_t discard(void)
{
    return turn("discard", 0);
}

static uint32_t get_state(void)
{
    return is_capturing;
}

__declspec(dllexport) int RENDERDOC_GetAPI(int version, void **api);

int RENDERDOC_GetAPI(int version, void **api)
{
    (void)version;
    static function table[TABLE_SIZE] = {
        [COUNT_CAPTURES] = (function)count_captures,
        [GET_CAPTURE] = (function)get_capture,
        [START] = start,
        [IS_CAPTURING] = (function)get_state,
        [END] = (function)end,
        [DISCARD] = (function)discard,
    };
    *api = table;
    return 1;
}
