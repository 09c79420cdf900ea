#include "io/movie/view.h"

#include <math.h>

#define HALF_SPHERE_BOUND 0.25

static double number_or_zero(const json_t *entry, const char *key)
{
    double number = entry_number(entry, key);
    return isnan(number) ? 0 : number;
}

/* ffprobe gives each bound as the number of pixels that a whole sphere would have beyond that
 * side. */
static void read_bounds(const json_t *mapping, const fsy_image *shape, double bounds[4])
{
    static const char *const keys[] = {"bound_top", "bound_bottom", "bound_left", "bound_right"};
    for (int i = 0; i < 4; i += 2) {
        double first = fmax(number_or_zero(mapping, keys[i]), 0);
        double second = fmax(number_or_zero(mapping, keys[i + 1]), 0);
        double whole = first + second + (i == 0 ? shape->height : shape->width);
        if (fabs(first - second) <= 2) /* one is rounded up, and the other down */
            first = second = (first + second) / 2;
        bounds[i] = first / whole;
        bounds[i + 1] = second / whole;
    }
}

static void read_projection(const json_t *mapping, const fsy_image *shape, movie_view *view)
{
    const char *name = entry_text(mapping, "projection");
    if (g_str_equal(name, "cubemap")) {
        view->projection = PROJECTION_CUBEMAP;
        view->padding = (unsigned)entry_whole(mapping, "padding");
    } else if (g_str_has_suffix(name, "equirectangular")) {
        view->projection = PROJECTION_EQUIRECTANGULAR;
        read_bounds(mapping, shape, view->bounds);
        if (g_str_has_prefix(name, "half"))
            view->bounds[2] = view->bounds[3] = HALF_SPHERE_BOUND;
    } else if (!g_str_equal(name, "rectilinear")) {
        view->unknown = name;
    }
    static const char *const angles[] = {"yaw", "pitch", "roll"};
    for (size_t i = 0; i < G_N_ELEMENTS(angles); i++)
        view->pose[i] = number_or_zero(mapping, angles[i]);
}

static void read_stereo(const json_t *stereo, movie_view *view)
{
    const char *name = entry_text(stereo, "type");
    bool is_inverted = entry_whole(stereo, "inverted");
    if (g_str_equal(name, "side by side"))
        view->stereo = is_inverted ? STEREO_RIGHT_LEFT : STEREO_LEFT_RIGHT;
    else if (g_str_equal(name, "top and bottom"))
        view->stereo = is_inverted ? STEREO_RIGHT_ON_TOP : STEREO_LEFT_ON_TOP;
    else if (!g_str_equal(name, "2D") && !g_str_equal(name, "unspecified"))
        view->unknown = name;
}

movie_view view_of(const movie_source *source)
{
    movie_view view = {0};
    if (!source->path)
        return view;
    const movie_storage *storage = &source->format->storage;
    const json_t *entry = storage->contents->streams[storage->stream].json;
    const json_t *mapping = entry_side_data(entry, "Spherical Mapping");
    const json_t *stereo = entry_side_data(entry, "Stereo 3D");
    if (mapping)
        read_projection(mapping, &source->format->shape, &view);
    if (stereo)
        read_stereo(stereo, &view);
    return view;
}

/* A version comes first, and then a cube's layout, of which 0 is the only one. */
void view_put_projection(GByteArray *bytes, const movie_view *view)
{
    put_big_endian(bytes, 0, 4);
    if (view->projection == PROJECTION_CUBEMAP)
        put_big_endian(bytes, view->padding, 8);
    for (int i = 0; view->projection == PROJECTION_EQUIRECTANGULAR && i < 4; i++)
        put_big_endian(bytes, (uint64_t)llround(view->bounds[i] * UINT32_MAX), 4);
}

void view_add_notes(const movie_view *view, const container *container, GPtrArray *notes)
{
    bool is_right_first = view->stereo == STEREO_RIGHT_LEFT || view->stereo == STEREO_RIGHT_ON_TOP;
    bool is_held =
        container_is_matroska(container) || (container_has_boxes(container) && !is_right_first);
    if (view->unknown)
        g_ptr_array_add(notes, g_strdup_printf("ffmpeg cannot write the footage's label \"%s\", so "
                                               "players will show a flat picture",
                                               view->unknown));
    if (!is_held && (view->projection || view->stereo))
        g_ptr_array_add(notes, g_strdup("this kind of movie cannot hold the footage's label for "
                                        "360-degree or 3D video; .mkv can"));
}
