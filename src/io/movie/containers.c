#include "io/movie/containers.h"

#include <string.h>

#define H26X (CODEC_BIT(MOVIE_H264) | CODEC_BIT(MOVIE_H265))
#define WEB (CODEC_BIT(MOVIE_VP9) | CODEC_BIT(MOVIE_AV1))
#define MASTERS (CODEC_BIT(MOVIE_PRORES) | CODEC_BIT(MOVIE_FFV1))
#define MP4                                                                                        \
    "mp4 -movflags +faststart+write_colr", H26X | WEB, MOVIE_H264, MOVIE_H264, MOVIE_H265, "aac",  \
        "aac"

static const container containers[] = {
    {".mp4", MP4},
    {".m4v", MP4},
    {".mov", "mov -movflags +write_colr", H26X | MASTERS, MOVIE_H264, MOVIE_PRORES, MOVIE_PRORES,
     "aac|alac|mp3|e?ac3|pcm_(s16|s24|s32|f32)[lb]e", "aac", "pcm_s24le"},
    {".mkv", "matroska", H26X | WEB | MASTERS, MOVIE_FFV1, MOVIE_FFV1, MOVIE_FFV1,
     "aac|alac|mp[23]|e?ac3|dts|truehd|flac|opus|vorbis|wavpack|pcm_(s16|s24|s32)[lb]e|pcm_f32le",
     "flac"},
    {".webm", "webm", WEB, MOVIE_VP9, MOVIE_VP9, MOVIE_VP9, "opus|vorbis"},
    {".avi", "avi", CODEC_BIT(MOVIE_H264) | CODEC_BIT(MOVIE_FFV1), MOVIE_H264, MOVIE_H264,
     MOVIE_H264, "mp[23]|ac3|pcm_(u8|s16le|s24le)", "pcm_s16le", .starts_together = true},
    {".gif", "gif", CODEC_BIT(MOVIE_GIF), MOVIE_GIF, MOVIE_GIF, MOVIE_GIF},
    {".3gp"},
    {".flv"},
    {".m2ts"},
    {".mpeg"},
    {".mpg"},
    {".mts"},
    {".mxf"},
    {".ogv"},
    {".ts"},
    {".wmv"},
    {".y4m"},
};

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
    static const char *const names[] = {"", "h264", "h265", "prores", "ffv1", "vp9", "av1", "gif"};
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

char *containers_holding(movie_codec codec)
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
