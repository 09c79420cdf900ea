/* The codecs and the kinds of movie file, and what each kind can hold. */
#ifndef IO_MOVIE_CONTAINERS_H
#define IO_MOVIE_CONTAINERS_H

#include "io/base/error.h"

#define MOVIE_CODEC_NAMES "h264|h265|prores|ffv1|vp9|av1"
#define MOVIE_USUAL_QUALITY 75
#define MOVIE_BEST_QUALITY 100

typedef enum movie_codec {
    MOVIE_USUAL_CODEC, /* the container's, for such frames */
    MOVIE_H264,
    MOVIE_H265,
    MOVIE_PRORES,
    MOVIE_FFV1,
    MOVIE_VP9,
    MOVIE_AV1,
    MOVIE_GIF, /* this and the next have a container of their own, and -codec does not name them */
    MOVIE_APNG,
} movie_codec;

#define CODEC_BIT(codec) (1u << (codec))

typedef struct movie_encoding {
    movie_codec codec;
    int quality; /* from 1 up; 0 for the usual */
} movie_encoding;

typedef enum container_family {
    FAMILY_ANIMATION, /* nothing but pictures */
    FAMILY_MP4,
    FAMILY_QUICKTIME,
    FAMILY_MATROSKA,
    FAMILY_WEBM,
    FAMILY_AVI,
} container_family;

/* For one kind of track. */
typedef struct track_codecs {
    const char *copied;  /* a regular expression of the codecs to copy; NULL for none */
    const char *encoder; /* for other codecs; NULL for ffmpeg's choice */
} track_codecs;

typedef struct container {
    const char *extension, *muxer; /* the latter is NULL for a kind that is only read */
    container_family family;
    unsigned codecs;
    movie_codec plain, deep, hdr; /* default codecs; `deep` also serves for alpha */
    track_codecs sound, subtitles;
} container;

static inline bool container_is_matroska(const container *container)
{
    return container->family == FAMILY_MATROSKA || container->family == FAMILY_WEBM;
}

static inline bool container_has_boxes(const container *container)
{
    return container->family == FAMILY_MP4 || container->family == FAMILY_QUICKTIME;
}

/* By the extension, or NULL. */
const container *container_of(const char *path);

/* As -codec takes it. */
const char *codec_name(movie_codec codec);

/* Takes the usual spellings, such as H.264 and HEVC. */
bool movie_parse_codec(const char *name, movie_codec *codec, GError **error);

/* Whether the extension is that of a movie, though perhaps of a kind that we do not write. */
bool movie_has_extension(const char *path);

/* The extensions that we write, as text for g_free(). */
char *movie_list_extensions(void);

/* Refuses a kind that we do not write, or that cannot hold the codec. */
bool movie_check_extension(const char *path, movie_codec codec, GError **error);

#endif
