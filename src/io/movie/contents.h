/* All that a movie's file holds, as ffprobe lists it. Names are ffmpeg's, and no string is NULL:
 * what is unknown is empty. It never changes, so any thread may read it. */
#ifndef IO_MOVIE_CONTENTS_H
#define IO_MOVIE_CONTENTS_H

#include "io/base/error.h"

#include <jansson.h>

typedef struct ratio {
    int numerator, denominator;
} ratio;

static inline double ratio_value(ratio ratio)
{
    return (double)ratio.numerator / ratio.denominator;
}

typedef enum stream_type {
    STREAM_VIDEO, /* cover art too, with the disposition "attached_pic" */
    STREAM_AUDIO,
    STREAM_SUBTITLE,
    STREAM_DATA,
    STREAM_ATTACHMENT,
} stream_type;

typedef struct movie_stream {
    int index; /* its number in the file, and in the list */
    stream_type type;
    const char *codec, *codec_tag;
    const char *sample_format, *channel_layout; /* these and `channels`: only for sound */
    int channels; /* 0 for a track that a broadcast announces, and that never comes */
    double start; /* seconds, of its earliest packet; NaN if it has none */
    json_t *json; /* ffprobe's whole entry, with "tags", "disposition" and "side_data_list" */
} movie_stream;

typedef struct movie_chapter {
    double start, end; /* seconds, on the clock of the streams' starts */
    const char *title;
} movie_chapter;

typedef struct movie_contents {
    const char *demuxer; /* its first name, as "mov" or "matroska" */
    movie_stream *streams;
    movie_chapter *chapters;
    int stream_count, chapter_count;
    int64_t packets_end; /* the offset of the byte after the last packet */
    json_t *tags;        /* the file's own: an object of strings, or NULL */
    json_t *root;        /* owns all the strings and JSON above */
} movie_contents;

/* From ffprobe's "format", "streams" and "chapters". Keeps a reference to `root`. */
movie_contents *contents_new(json_t *root);

/* Both take NULL. */
const movie_contents *contents_ref(const movie_contents *contents);
void contents_unref(const movie_contents *contents);

/* Such as "default", "forced" or "attached_pic". */
bool stream_has_disposition(const movie_stream *stream, const char *name);

/* The key's case is ignored, since Matroska writes keys in capitals. */
const char *stream_tag(const movie_stream *stream, const char *key);
const char *contents_tag(const movie_contents *contents, const char *key);

/* For a stream's entry or a frame's, by a type such as "Spherical Mapping"; or NULL. */
json_t *entry_side_data(const json_t *entry, const char *type);

/* The first of a list whose `key` has that value; or NULL. */
json_t *entry_find(const json_t *list, const char *key, const char *value);

const char *entry_text(const json_t *entry, const char *key);

/* ffprobe gives some numbers as text, and some as fractions. NaN if there is none. */
double entry_number(const json_t *entry, const char *key);

/* Likewise, but 0 if there is none. */
int entry_whole(const json_t *entry, const char *key);

/* From "30/1" or "4:3"; 0 over 1 if unknown. */
ratio entry_ratio(const json_t *entry, const char *key);

#endif
