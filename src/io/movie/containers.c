#include "io/movie/containers.h"

#include <string.h>

#define H26X (CODEC_BIT(MOVIE_H264) | CODEC_BIT(MOVIE_H265))
#define WEB (CODEC_BIT(MOVIE_VP9) | CODEC_BIT(MOVIE_AV1))
#define MASTERS (CODEC_BIT(MOVIE_PRORES) | CODEC_BIT(MOVIE_FFV1))

/* clang-format off */
#define MP4 "mp4", FAMILY_MP4, H26X | WEB, MOVIE_H264, MOVIE_H264, MOVIE_H265, \
    {"aac", "aac"}, {"mov_text", "mov_text"}

static const container containers[] = {
    {".mp4", MP4},
    {".m4v", MP4},
    {".mov", "mov", FAMILY_QUICKTIME, H26X | MASTERS, MOVIE_H264, MOVIE_PRORES, MOVIE_PRORES,
     {"aac|alac|mp3|e?ac3|pcm_(s16|s24|s32|f32|f64)[lb]e", "aac"}, {"mov_text", "mov_text"}},
    {".mkv", "matroska", FAMILY_MATROSKA, H26X | WEB | MASTERS, MOVIE_FFV1, MOVIE_FFV1, MOVIE_FFV1,
     {"aac|alac|mp[23]|e?ac3|dts|truehd|flac|opus|vorbis|wavpack|pcm_(s(16|24|32)[lb]|f(32|64)l)e",
      "flac"},
     {"subrip|ass|webvtt|(dvd|dvb|hdmv_pgs)_subtitle", "srt"}},
    {".webm", "webm", FAMILY_WEBM, WEB, MOVIE_VP9, MOVIE_VP9, MOVIE_VP9,
     {"opus|vorbis"}, {"webvtt", "webvtt"}},
    {".avi", "avi", FAMILY_AVI, CODEC_BIT(MOVIE_H264) | CODEC_BIT(MOVIE_FFV1),
     MOVIE_H264, MOVIE_H264, MOVIE_H264, {"mp[23]|ac3|pcm_(u8|s16le|s24le)", "pcm_s16le"}},
    {".gif", "gif", FAMILY_ANIMATION, CODEC_BIT(MOVIE_GIF), MOVIE_GIF, MOVIE_GIF, MOVIE_GIF},
    {".apng", "apng", FAMILY_ANIMATION, CODEC_BIT(MOVIE_APNG), MOVIE_APNG, MOVIE_APNG, MOVIE_APNG},
    {".3g2"}, {".3gp"}, {".asf"}, {".dv"}, {".f4v"}, {".flv"}, {".gifv"}, {".h264"},
    {".h265"}, {".hevc"}, {".ivf"}, {".m2t"}, {".m2ts"}, {".m2v"}, {".mjpeg"}, {".mjpg"},
    {".mng"}, {".mpeg"}, {".mpg"}, {".mts"}, {".mxf"}, {".nut"}, {".ogg"}, {".ogv"},
    {".qt"}, {".ts"}, {".vob"}, {".wmv"}, {".y4m"},
};
/* clang-format on */

const container *container_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(containers); i++)
        if (g_ascii_strcasecmp(extension, containers[i].extension) == 0)
            return &containers[i];
    return NULL;
}

const char *codec_name(movie_codec codec)
{
    static const char *const names[] = {"",    "h264", "h265", "prores", "ffv1",
                                        "vp9", "av1",  "gif",  "apng"};
    return names[codec];
}

bool movie_parse_codec(const char *name, movie_codec *codec, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(GString) plain = g_string_new(lower);
    static const char *const spellings[][2] = {
        {".", ""}, {"hevc", "h265"}, {"avc", "h264"}, {"libx", "h"}, {"x26", "h26"}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 1);
    for (*codec = MOVIE_H264; *codec < MOVIE_GIF; ++*codec)
        if (g_str_equal(plain->str, codec_name(*codec)))
            return true;
    return io_fail(error, "'%s' is not one of " MOVIE_CODEC_NAMES, name);
}

bool movie_has_extension(const char *path)
{
    return container_of(path) != NULL;
}

static bool holds(const container *container, movie_codec codec)
{
    return codec == MOVIE_USUAL_CODEC ? container->codecs : container->codecs & CODEC_BIT(codec);
}

static char *containers_holding(movie_codec codec)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(containers); i++)
        if (holds(&containers[i], codec))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", containers[i].extension);
    return g_string_free(list, FALSE);
}

char *movie_list_extensions(void)
{
    return containers_holding(MOVIE_USUAL_CODEC);
}

bool movie_check_extension(const char *path, movie_codec codec, GError **error)
{
    const container *container = container_of(path);
    g_autofree char *known = containers_holding(codec);
    return (container && holds(container, codec)) ||
           io_fail(error, "%s: %s%smovies are written as %s", path, codec_name(codec),
                   codec == MOVIE_USUAL_CODEC ? "" : " ", known);
}
