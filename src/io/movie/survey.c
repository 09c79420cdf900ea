#include "io/movie/survey.h"

#include "io/movie/listing.h"
#include "io/movie/timing.h"

#include <math.h>

#define FRAME_ENTRIES                                                                              \
    "frame=best_effort_timestamp_time,width,height,sample_aspect_ratio,pix_fmt,color_space,"       \
    "color_range,color_transfer"

survey survey_of(json_t *first)
{
    return (survey){json_incref(first), json_incref(first),
                    .times = g_array_new(FALSE, FALSE, sizeof(double))};
}

void survey_clear(survey *survey)
{
    json_decref(survey->first);
    json_decref(survey->largest);
    g_array_unref(survey->times);
}

/* MXF is exempt: a camera's file holds one recording, and often only keyframes, so the survey would
 * decode every frame for nothing. */
bool survey_is_needed(const movie_contents *contents, const movie_stream *stream,
                      int keyframe_count)
{
    static const char *const codecs[] = {"h264", "hevc",       "vp8",        "vp9",
                                         "av1",  "mpeg1video", "mpeg2video", "mpeg4",
                                         "flv1", "mjpeg",      NULL};
    return keyframe_count > 1 && g_strv_contains(codecs, stream->codec) &&
           !g_str_equal(contents->demuxer, "mxf");
}

static bool differ(const json_t *a, const json_t *b, const char *key)
{
    return !g_str_equal(entry_text(a, key), entry_text(b, key));
}

static double area_of(const json_t *frame)
{
    return entry_number(frame, "width") * entry_number(frame, "height");
}

static bool is_hdr(const json_t *frame)
{
    static const char *const transfers[] = {"smpte2084", "arib-std-b67", NULL};
    return g_strv_contains(transfers, entry_text(frame, "color_transfer"));
}

static bool is_full_range(const json_t *frame)
{
    return g_str_equal(entry_text(frame, "color_range"), "pc");
}

static void take_frame(json_t *frame, void *user)
{
    survey *self = user;
    const json_t *first = self->first;
    self->changes_shape |= entry_whole(frame, "width") != entry_whole(first, "width") ||
                           entry_whole(frame, "height") != entry_whole(first, "height") ||
                           differ(frame, first, "sample_aspect_ratio");
    self->changes_colour |=
        differ(frame, first, "color_space") || is_full_range(frame) != is_full_range(first);
    self->changes_to_or_from_hdr |= is_hdr(frame) != is_hdr(first);
    if (area_of(frame) > area_of(self->largest)) {
        json_decref(self->largest);
        self->largest = json_incref(frame);
    }
    double time = entry_number(frame, "best_effort_timestamp_time");
    if (isfinite(time))
        g_array_append_val(self->times, time);
}

bool survey_add(survey *survey, const char *path, const movie_stream *stream, bool is_of_all,
                GError **error)
{
    g_autofree char *options =
        g_strdup_printf("-select_streams %d -threads 0 -skip_frame %s -skip_loop_filter all "
                        "-skip_idct all -show_entries " FRAME_ENTRIES,
                        stream->index, is_of_all ? "default" : "nokey");
    g_autoptr(ffmpeg) process = listing_start(path, options, error);
    g_autoptr(json_t) rest = process ? listing_read(process, take_frame, survey, error) : NULL;
    g_array_sort(survey->times, timing_compare);
    return rest != NULL;
}
