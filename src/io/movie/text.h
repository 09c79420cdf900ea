/* Finding things in what ffmpeg prints, which need not be UTF-8. ^ and $ match at each line. */
#ifndef IO_MOVIE_TEXT_H
#define IO_MOVIE_TEXT_H

#include "io/base/error.h"

/* For g_match_info_next(), while `text` lasts. Never NULL. */
GMatchInfo *text_match(const char *text, const char *expression);

bool text_has(const char *text, const char *expression);

/* The first group of the first match, for g_free(); or NULL. */
char *text_find(const char *text, const char *expression);

/* The first `count` groups of a match as numbers. False, with no change, if there is none. */
bool text_get_numbers(const GMatchInfo *match, double *numbers, int count);
bool text_find_numbers(const char *text, const char *expression, double *numbers, int count);

#endif
