#include "fragsynth/inspect.h"

#include "api/session.h"
#include "base/maths.h"
#include "base/status.h"
#include "filter/filter.h"

#define DEFAULT_FLOW_RANGE 8

typedef struct offered_view {
    fsy_view facts; /* first, so that the two pointers convert */
    gpu *gpu;
    const gpu_view *view;
} offered_view;

static void offer(void *user, const gpu_view *view)
{
    const fsy_session *session = user;
    gpu *gpu = session->gpu;
    offered_view offered = {
        .facts = {view->name, gpu_scope_index(gpu, GPU_FRAME), gpu_scope_index(gpu, GPU_LEVEL),
                  gpu_scope_index(gpu, GPU_ROUND), view->is_final, view->texture->width,
                  view->texture->height},
        .gpu = gpu,
        .view = view,
    };
    gpu_leave_context(gpu);
    bool goes_on = session->observer(session->observer_user, &offered.facts);
    gpu_regain_context(gpu);
    if (!goes_on)
        gpu_fail(gpu, FSY_CANCELLED, "cancelled");
}

fsy_status fsy_observe(fsy_session *session, fsy_observer *observer, void *user)
{
    if (!session)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_observe needs a session");
    session->observer = observer;
    session->observer_user = user;
    gpu_set_observer(session->gpu, observer ? offer : NULL, session);
    return FSY_OK;
}

/* Enlarging repeats pixels, so that a coarse level looks coarse. */
static void paint(gpu *gpu, const gpu_view *view, gpu_texture *target)
{
    static const char *const shaders[] = {[GPU_VIEW_COLOUR] = "inspect/show_colour",
                                          [GPU_VIEW_FIELD] = "inspect/show_field",
                                          [GPU_VIEW_FLOW] = "inspect/show_flow",
                                          [GPU_VIEW_HEAT] = "inspect/show_heat"};
    gpu_format format = view->texture->format;
    bool is_integer = format == GPU_R32UI || format == GPU_RG32UI || format == GPU_RGBA32UI;
    double range =
        view->kind == GPU_VIEW_FLOW && view->range[0] <= 0 ? DEFAULT_FLOW_RANGE : view->range[0];
    gpu_run(gpu, &(gpu_pass){
                     .shader = shaders[view->kind],
                     .defines = is_integer ? "#define VIEW_SAMPLER usampler2D\n"
                                           : "#define VIEW_SAMPLER sampler2D\n",
                     .inputs = {{"view", view->texture}},
                     .uniforms = {{"picture_size", {target->width, target->height}},
                                  {"range", {range, view->range[1]}},
                                  {"channel", {view->channel}}},
                     .target = target,
                 });
}

static void draw(gpu *gpu, const gpu_view *view, fsy_image *picture)
{
    const gpu_texture *texture = view->texture;
    gpu_begin_group(gpu, "draw a view");
    gpu_texture *drawn = gpu_acquire(gpu, "view", picture->width, picture->height, GPU_RGBA8);
    if (picture->width >= texture->width && picture->height >= texture->height) {
        paint(gpu, view, drawn);
    } else {
        gpu_texture *whole = gpu_acquire_like(gpu, "whole view", texture, GPU_RGBA8);
        paint(gpu, view, whole);
        filter_resize(gpu, whole, filter_alpha_of(picture->channels), drawn);
        gpu_release(gpu, &whole);
    }
    gpu_read_image(gpu, drawn, picture, 0);
    gpu_release(gpu, &drawn);
    gpu_end_group(gpu);
}

fsy_status fsy_draw_view(const fsy_view *view, int side, fsy_image *picture)
{
    if (!view || !picture)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_draw_view needs a view and a picture");
    if (side < 0 || side > FSY_MAX_SIDE)
        return status_fail(FSY_BAD_ARGUMENT, "the side is %d; use 0 to %d", side, FSY_MAX_SIDE);
    const offered_view *offered = (const offered_view *)view;
    int longer = max_int(view->width, view->height);
    side = side ? side : longer;
    fsy_status status = fsy_image_alloc(
        picture, divide_up(view->width * side, longer), divide_up(view->height * side, longer),
        offered->view->kind == GPU_VIEW_COLOUR ? clamp_int(offered->view->channels, 1, 4) : 3,
        FSY_U8);
    if (status != FSY_OK)
        return status;

    gpu_regain_context(offered->gpu);
    if (gpu_enter(offered->gpu) == FSY_OK)
        draw(offered->gpu, offered->view, picture);
    status = gpu_leave(offered->gpu);
    gpu_leave_context(offered->gpu);
    if (status != FSY_OK)
        fsy_image_free(picture);
    return status;
}
