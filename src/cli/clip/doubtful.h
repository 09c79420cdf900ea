/* Tells the user which frames of a matte deserve a look. */
#ifndef CLI_CLIP_DOUBTFUL_H
#define CLI_CLIP_DOUBTFUL_H

#include <glib.h>

/* Sorts `frames`, an array of int. `cure` is what the user calls a drawn frame. */
void doubtful_note(GArray *frames, const char *cure);

#endif
