/* What becomes of the footage's other streams: sound, subtitles, fonts and data. */
#ifndef IO_MOVIE_TRACKS_H
#define IO_MOVIE_TRACKS_H

#include "io/base/file.h"
#include "io/movie/ffmpeg.h"
#include "io/movie/source.h"

/* The numbers of the inputs of the ffmpeg process that writes the movie. */
enum { FRAMES_INPUT, FOOTAGE_INPUT, DESCRIPTION_INPUT, CUT_INPUT };

/* In order of preference. */
typedef enum track_way {
    TRACK_COPIED,
    TRACK_ENCODED,
    TRACK_STEREO,
    TRACK_UNFIT,   /* left out, since it cannot be read or held */
    TRACK_PRIVATE, /* left out, since it may tell where the movie was shot */
    TRACK_STALE,   /* left out, since it shows the picture before the edit */
} track_way;

typedef struct track {
    const movie_stream *stream;
    track_way way;
} track;

static inline bool track_is_kept(const track *track)
{
    return track->way < TRACK_UNFIT;
}

/* Lists the footage's tracks, each with the best way that may work. It may run ffmpeg, to read
 * subtitles. */
GArray *tracks_choose(const movie_source *source, const container *container);

/* Moves a track to the next best way, after a test encode has failed. */
void track_fall_back(track *track);

/* Adds the footage as an input. A test encode takes only a moment of it. */
void tracks_add_input(ffmpeg *process, const movie_source *source, bool is_test);

/* Saves subtitles and data that must be cut to the picture's time, if there are any, in `file`. */
bool tracks_cut(const GArray *tracks, const movie_source *source, const char *folder,
                io_draft **file, GError **error);

/* Adds the kept tracks to the next output, after its picture. `is_cut` says that the file of
 * tracks_cut() is an input. */
void tracks_add_output(ffmpeg *process, const track *tracks, int count, const movie_source *source,
                       const container *container, bool is_cut);

/* The output's index of its first subtitle track, if all subtitles are to be off by default;
 * otherwise 0. */
int tracks_find_optional_subtitles(const GArray *tracks);

/* Refuses to make a silent movie of footage with sound. */
bool tracks_check(const GArray *tracks, const movie_source *source, GError **error);

/* Adds a note for each track that is left out or mixed down. */
void tracks_add_notes(const GArray *tracks, const movie_source *source, GPtrArray *notes);

#endif
