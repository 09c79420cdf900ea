/* When a movie's packets are shown, which ffprobe tells without decoding them. */
#ifndef IO_MOVIE_PACKETS_H
#define IO_MOVIE_PACKETS_H

#include "io/movie/contents.h"

#define PACKET_ENTRIES "packet=stream_index,pts,dts,duration,flags,pos,size"

typedef struct packet {
    int stream;
    bool is_key;
    bool is_discarded;         /* an edit list leaves it out */
    double pts, dts, duration; /* in the stream's ticks; NaN if unknown */
    double end;                /* the byte after it; NaN if unknown */
} packet;

/* Appends to a GArray of them, for listing_read(). */
void packets_take(json_t *entry, void *packets);

/* Gives each stream its start, and the file the end of its packets. */
void packets_find_extent(const GArray *packets, movie_contents *contents);

int packets_count_keys(const GArray *packets, int stream);

/* Whether ffmpeg expects discontinuities in the file's timestamps, as in a broadcast. */
bool packets_may_jump(const movie_contents *contents);

/* The stream's presentation times in seconds, ascending, with discontinuities closed as ffmpeg
 * closes them. Empty for an elementary stream, which has no timestamps. */
GArray *packets_times(const GArray *packets, const movie_contents *contents, int stream);

#endif
