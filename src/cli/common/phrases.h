/* Wording that the video command's messages share. */
#ifndef CLI_COMMON_PHRASES_H
#define CLI_COMMON_PHRASES_H

#include <glib.h>

typedef struct phrase {
    char text[48];
} phrase;

/* "frame 7" or "frames 7-9" */
phrase say_frames(int first, int last);

/* "1 key" or "2 keys" */
phrase say_count(gint64 count, const char *noun);

/* "4.2 s", "3 min 05 s" or "2 h 10 min" */
phrase say_duration(double seconds);

/* "4,90" from an array of int, as -cuts takes them; for g_free() */
char *say_numbers(const GArray *numbers);

/* report_note(), unless it was said before: the intervals of a project share their files. */
void note_once(const char *format, ...) G_GNUC_PRINTF(1, 2);
void forget_notes(void); /* so that the next job says its own */

/* The first few of a list of lines about files. */
void pass_on_notes(const GPtrArray *notes);

#endif
