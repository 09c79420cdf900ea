#include "io/movie/sound.h"

#include "io/movie/probe.h"
#include "io/movie/text.h"

#include <math.h>

#define TRIAL_SECONDS 0.25
#define UNHEARD_SLIP 0.03 /* seconds */
#define LOSSLESS_CODECS "^(pcm_|flac|alac|truehd|wavpack)"
#define OPUS_LAYOUTS "7.1|6.1|5.1|5.0|quad|3.0|stereo|mono"

static double seconds_of(int frames, ratio rate)
{
    return (double)frames * rate.denominator / rate.numerator;
}

static gint64 microseconds(double seconds)
{
    return (gint64)llround(seconds * G_USEC_PER_SEC);
}

/* Shifts the sound, since seeking is not exact in every kind of file. */
void sound_add_input(ffmpeg *process, const movie_sound *sound, const movie_format *format,
                     bool is_trial)
{
    double start = format->storage.picture_start;
    if (sound->is_excerpt)
        start += seconds_of(sound->first_frame, format->rate);
    if (is_trial)
        ffmpeg_add(process, "-t %" G_GINT64_FORMAT "us", microseconds(TRIAL_SECONDS));
    else
        ffmpeg_add(process, "-itsoffset %" G_GINT64_FORMAT "us", microseconds(-start));
    ffmpeg_add_input(process, sound->path);
    probe_add_clock(process, 1, &format->storage);
}

static bool can_copy(const sound_track *track, const movie_storage *storage,
                     const container *container)
{
    g_autofree char *known = g_strdup_printf("^(%s)$", container->copied_sound);
    bool is_together = fabs(storage->picture_start - storage->sound_start) < UNHEARD_SLIP;
    return text_has(track->codec, known) && (is_together || !container->starts_together);
}

static void add_encoding(ffmpeg *process, int number, const sound_track *track,
                         const container *container, double seconds)
{
    const char *encoder = container->lossless_encoder && text_has(track->codec, LOSSLESS_CODECS)
                              ? container->lossless_encoder
                              : container->sound_encoder;
    /* Cuts off what comes before the picture, or fills up to it with silence. */
    g_autoptr(GString) filters = g_string_new("atrim=start=0");
    if (seconds > 0)
        g_string_append_printf(filters, ":end=%" G_GINT64_FORMAT "us", microseconds(seconds));
    g_string_append(filters, ",aresample=async=1:first_pts=0");
    if (encoder)
        ffmpeg_add(process, "-c:a:%d %s", number, encoder);
    else
        g_string_append(filters, ",aformat=channel_layouts=" OPUS_LAYOUTS);
    ffmpeg_add(process, "-filter:a:%d %s -b:a:%d 192k", number, filters->str, number);
}

void sound_add_tracks(ffmpeg *process, const movie_sound *sound, const movie_format *format,
                      const container *container, sound_way way)
{
    const movie_storage *storage = &format->storage;
    ffmpeg_add(process, "-map 0:v -map_chapters -1%s", way == SOUND_FIRST_TRACK ? " -ac 2" : "");
    for (int i = 0; i < (way == SOUND_FIRST_TRACK ? 1 : storage->track_count); i++) {
        const sound_track *track = &storage->tracks[i];
        ffmpeg_add(process, "-map 1:%d", track->stream);
        /* A copy could be cut only between packets, so an excerpt is always encoded. */
        if (way == SOUND_FITTED && !sound->is_excerpt && can_copy(track, storage, container))
            ffmpeg_add(process, "-c:a:%d copy", i);
        else
            add_encoding(process, i, track, container,
                         sound->is_excerpt ? seconds_of(sound->frame_count, format->rate) : 0);
    }
}
