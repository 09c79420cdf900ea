/* Decodes a stream to learn what its header cannot tell: when frames are shown, and whether later
 * frames differ from the first in size or colour. They do where a phone was turned during a call,
 * or two recordings were joined. */
#ifndef IO_MOVIE_SURVEY_H
#define IO_MOVIE_SURVEY_H

#include "io/movie/contents.h"

typedef struct survey {
    json_t *first, *largest; /* ffprobe's entries for these frames */
    bool changes_shape, changes_colour, changes_to_or_from_hdr;
    GArray *times; /* of the frames that were listed: seconds, ascending */
} survey;

/* Starts a survey from ffprobe's entry for the first frame. */
survey survey_of(json_t *first);
void survey_clear(survey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(survey, survey_clear)

/* Whether the size or colour could change within the stream. That happens only at a keyframe. */
bool survey_is_needed(const movie_contents *contents, const movie_stream *stream,
                      int keyframe_count);

/* Adds the stream's keyframes, or all of its frames. */
bool survey_add(survey *survey, const char *path, const movie_stream *stream, bool is_of_all,
                GError **error);

#endif
