#include "gpu/capture.h"

#include "base/maths.h"
#include "base/platform.h"
#include "base/text.h"

#include <GL/glew.h>
#include <stdlib.h>

#define RENDERDOC_API_1_4_0 10400
#define MOST_QUEUED_ERRORS 16

/* RenderDoc's table of entry points, whose order is fixed for every 1.x. Declaring it here keeps
 * RenderDoc out of the build. A NULL device and window mean the active context. */
typedef struct renderdoc_api {
    platform_function unused_0_to_12[13];
    uint32_t (*count_captures)(void);
    uint32_t (*get_capture)(uint32_t index, char *path, uint32_t *path_size, uint64_t *time);
    platform_function unused_15_to_18[4];
    void (*start)(void *device, void *window);
    uint32_t (*is_capturing)(void);
    uint32_t (*end)(void *device, void *window);
    platform_function unused_22_to_23[2];
    uint32_t (*discard)(void *device, void *window);
} renderdoc_api;

typedef int renderdoc_get_api(int version, void **api);

struct capture {
    const renderdoc_api *api;
    int wanted[GPU_SCOPE_COUNT]; /* -1 for any */
    bool is_narrowed, is_running, has_pass, has_saved;
    int inner_scopes; /* open inside the scope that is being captured */
    void (*log)(void *user, const char *message);
    void *log_user;
};

static const renderdoc_api *find_api(void)
{
    static const char *const libraries[] = {"librenderdoc.so", "renderdoc.dll"};
    renderdoc_get_api *get_api = NULL;
    for (int i = 0; i < COUNT_OF(libraries) && !get_api; i++)
        get_api = (renderdoc_get_api *)platform_loaded_function(libraries[i], "RENDERDOC_GetAPI");
    void *api = NULL;
    return get_api && get_api(RENDERDOC_API_1_4_0, &api) ? api : NULL;
}

bool capture_is_possible(void)
{
    return find_api() != NULL;
}

capture *capture_create(const fsy_options *options)
{
    const renderdoc_api *api = find_api();
    bool is_narrowed =
        options->capture_frame >= 0 || options->capture_level >= 0 || options->capture_round >= 0;
    if (!api) {
        if (is_narrowed && options->log)
            options->log(options->log_user, "nothing will be captured: RenderDoc is not loaded");
        return NULL;
    }
    capture *created = malloc(sizeof *created);
    if (!created)
        return NULL;
    *created = (capture){
        .api = api,
        .wanted = {[GPU_FRAME] = options->capture_frame,
                   [GPU_LEVEL] = options->capture_level,
                   [GPU_ROUND] = options->capture_round},
        .is_narrowed = is_narrowed,
        .log = options->log,
        .log_user = options->log_user,
    };
    return created;
}

static void report(const capture *capture, const char *message)
{
    if (capture->log)
        capture->log(capture->log_user, message);
}

void capture_destroy(capture *capture)
{
    if (capture && capture->is_narrowed && !capture->has_saved)
        report(capture, "nothing was captured: the job has no such frame, level and round");
    free(capture);
}

static void report_newest_file(const capture *capture)
{
    uint32_t newest = capture->api->count_captures() - 1, size = 0;
    if (!capture->api->get_capture(newest, NULL, &size, NULL))
        return;
    char *path = calloc((size_t)size + 1, 1);
    text message = {0};
    if (path && capture->api->get_capture(newest, path, &size, NULL))
        text_append(&message, "RenderDoc saved %s", path);
    if (message.chars && !message.failed)
        report(capture, message.chars);
    text_free(&message);
    free(path);
}

/* RenderDoc reads the window for a thumbnail, which is a GL error where there is none. */
static void drop_renderdoc_errors(void)
{
    for (int i = 0; i < MOST_QUEUED_ERRORS && glGetError() != GL_NO_ERROR; i++)
        continue;
}

static void start(capture *capture)
{
    /* A host program's own capture takes in our passes as they are. */
    if (capture->api->is_capturing())
        return;
    capture->api->start(NULL, NULL);
    capture->is_running = true;
    capture->has_pass = false;
    capture->inner_scopes = 0;
}

static void stop(capture *capture)
{
    capture->is_running = false;
    if (!capture->has_pass) {
        capture->api->discard(NULL, NULL);
    } else if (capture->api->end(NULL, NULL)) {
        capture->has_saved = true;
        report_newest_file(capture);
    } else {
        report(capture, "RenderDoc could not save its capture");
    }
    drop_renderdoc_errors();
}

void capture_begin_call(capture *capture)
{
    if (capture && !capture->is_narrowed)
        start(capture);
}

void capture_end_call(capture *capture)
{
    if (capture && capture->is_running)
        stop(capture);
}

static bool is_wanted(const capture *capture, const int open_scopes[GPU_SCOPE_COUNT])
{
    for (int scope = 0; scope < GPU_SCOPE_COUNT; scope++) {
        if (capture->wanted[scope] >= 0 && capture->wanted[scope] != open_scopes[scope])
            return false;
    }
    return true;
}

void capture_begin_scope(capture *capture, const int open_scopes[GPU_SCOPE_COUNT])
{
    if (!capture || !capture->is_narrowed)
        return;
    if (capture->is_running)
        capture->inner_scopes++;
    else if (is_wanted(capture, open_scopes))
        start(capture);
}

void capture_end_scope(capture *capture, const int open_scopes[GPU_SCOPE_COUNT])
{
    if (!capture || !capture->is_narrowed || !capture->is_running ||
        !is_wanted(capture, open_scopes))
        return;
    if (capture->inner_scopes > 0)
        capture->inner_scopes--;
    else
        stop(capture);
}

void capture_note_pass(capture *capture)
{
    if (capture)
        capture->has_pass = true;
}
