#include "io/movie/sound.h"

#include <math.h>

#define UNHEARD_SLIP 0.03 /* seconds */
#define LOSSLESS_CODECS "^(pcm_|flac|alac|truehd|mlp|wavpack|s302m)"
#define OPUS_LAYOUTS "7.1|6.1|5.1|5.0|quad|3.0|stereo|mono"
#define KILOBITS_A_CHANNEL 96
#define MOST_FLAC_CHANNELS 8
#define MOST_FLAC_BITS 24
#define FLAC_BLOCK_SAMPLES 4096

/* An excerpt must be encoded, since a copy can be cut only between packets. So must sound in AVI
 * that starts apart from the picture, since AVI has no start times. */
bool sound_fits_as_it_is(const movie_stream *stream, const movie_source *source,
                         const container *container)
{
    double lag = stream->start - source->format->storage.origin - source_start(source);
    return !source->is_excerpt && (container->family != FAMILY_AVI || fabs(lag) < UNHEARD_SLIP);
}

static bool has_format(const movie_stream *stream, const char *name)
{
    return g_str_has_prefix(stream->sample_format, name);
}

/* The encoder that keeps every sample of a lossless track. */
static const char *exact_encoder(const movie_stream *stream, const container *container)
{
    if (has_format(stream, "flt") || has_format(stream, "dbl"))
        return has_format(stream, "flt") ? "pcm_f32le" : "pcm_f64le";
    bool is_wide = has_format(stream, "s32");
    if (is_wide && fmax(entry_number(stream->json, "bits_per_raw_sample"),
                        entry_number(stream->json, "bits_per_sample")) > MOST_FLAC_BITS)
        return "pcm_s32le";
    if (container->family == FAMILY_QUICKTIME || stream->channels > MOST_FLAC_CHANNELS)
        return "pcm_s24le";
    return is_wide && container->family == FAMILY_AVI ? "pcm_s24le" : container->sound.encoder;
}

static const char *choose_encoder(const movie_stream *stream, const container *container)
{
    bool holds_pcm = container->family != FAMILY_MP4 && container->family != FAMILY_WEBM;
    bool needs_pcm = g_regex_match_simple(LOSSLESS_CODECS, stream->codec, 0, 0) ||
                     stream->channels > MOST_FLAC_CHANNELS;
    return holds_pcm && needs_pcm ? exact_encoder(stream, container) : container->sound.encoder;
}

void sound_add_encoding(ffmpeg *process, int number, const movie_stream *stream,
                        const movie_source *source, const container *container)
{
    const char *encoder = choose_encoder(stream, container);
    /* Cuts off what comes before the picture, or fills up to it with silence. */
    g_autoptr(GString) filters = g_string_new("atrim=start=0");
    if (source->is_excerpt)
        g_string_append_printf(filters, ":end=%" G_GINT64_FORMAT "us",
                               microseconds(source_seconds(source)));
    g_string_append(filters, ",aresample=async=1:first_pts=0");
    /* A newer ffmpeg gives FLAC's blocks the size of the first, which a cut may leave too short. */
    if (g_strcmp0(encoder, "flac") == 0)
        g_string_append_printf(filters, ",asetnsamples=n=%d:p=0", FLAC_BLOCK_SAMPLES);
    if (encoder)
        ffmpeg_add(process, "-c:%d %s", number, encoder);
    else
        g_string_append(filters, ",aformat=channel_layouts=" OPUS_LAYOUTS);
    ffmpeg_add(process, "-filter:%d %s -b:%d %dk", number, filters->str, number,
               KILOBITS_A_CHANNEL * MAX(stream->channels, 2));
}
