/* Which of an EXR file's channels a name means. docs/formats.md gives the rules. */
#ifndef IO_IMAGE_FORMATS_EXR_LAYERS_H
#define IO_IMAGE_FORMATS_EXR_LAYERS_H

#include "io/image/formats/exr/library.h"

typedef struct exr_choice {
    exr_pick picks[FSY_MAX_CHANNELS];
    int count;
    bool is_colour, has_alpha; /* as opposed to data, such as normals or depth */
} exr_choice;

/* `name` is a layer, a list of channels, or NULL for the main picture. */
bool exr_choose_picture(const exr_channel *channels, const char *name, exr_choice *choice,
                        GError **error);

/* Two channels that give pixels right and down, to the frame `step` away, which is 1 or -1. */
bool exr_choose_motion(const exr_channel *channels, const char *name, int step, exr_choice *choice,
                       GError **error);

/* The layers and bare channels that hold something besides the choice, which may be NULL, as text
 * for a message. For g_free(). */
char *exr_list_layers(const exr_channel *channels, const exr_choice *except);

#endif
