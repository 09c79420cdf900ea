/* The kinds of movie file, and what each can hold. */
#ifndef IO_MOVIE_CONTAINERS_H
#define IO_MOVIE_CONTAINERS_H

#include "io/movie/movie.h"

#define CODEC_BIT(codec) (1u << (codec))

typedef struct container {
    const char *extension, *muxer; /* the latter is NULL for a kind that is only read */
    unsigned codecs;
    movie_codec plain, deep, hdr; /* the usual ones; `deep` is also that for alpha */
    const char *copied_sound;     /* an expression for what its players know; NULL if silent */
    const char *sound_encoder;    /* NULL for ffmpeg's choice */
    const char *lossless_encoder; /* for sound that is lossless; optional */
    bool starts_together;         /* it cannot say that one stream starts before another */
} container;

/* By the extension, or NULL. */
const container *container_of(const char *path);

/* As -codec takes it. */
const char *codec_name(movie_codec codec);

/* The extensions of those that hold the codec, for g_free(). */
char *containers_holding(movie_codec codec);

#endif
