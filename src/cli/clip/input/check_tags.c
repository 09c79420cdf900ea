#include "cli/clip/input/check_tags.h"

#include "cli/common/phrases.h"
#include "cli/common/tag_notes.h"
#include "io/image/colour.h"

#define MOST_FILES_NOTED 3 /* of an input */

static void pass_on(tag_check *check, const char *name, input_id id, const GPtrArray *notes)
{
    int count = ++check->note_counts[id];
    for (guint i = 0; count <= MOST_FILES_NOTED && i < notes->len; i++)
        note_once("%s: %s", name, (char *)notes->pdata[i]);
    if (count == MOST_FILES_NOTED + 1)
        note_once("%s has such a note too, as may the files after it", name);
}

static bool note_if_colours_differ(const clip_inputs *clip, const char *name, const io_tags *tags)
{
    g_autofree char *first = footage_name(clip->inputs[INPUT_FRAMES].footage, clip->needed.first);
    g_autofree char *line =
        say_colours_differ(name, &tags->colour, first, &clip->frame_tags.colour);
    if (line)
        note_once("%s", line);
    return line != NULL;
}

void check_tags(tag_check *check, clip_inputs *clip, input_id id, int frame, const io_tags *tags)
{
    g_autofree char *name = footage_name(clip->inputs[id].footage, frame);
    if (tags->notes)
        pass_on(check, name, id, tags->notes);
    if (id == INPUT_KEYS && !io_colour_is_stated(&clip->key_tags.colour))
        io_tags_take_samples(&clip->key_tags, tags);
    /* Only keys and the first styled frame are compared with the footage's colour space. Other
     * styled frames are converted to the first one's.
     */
    bool is_judged = id == INPUT_KEYS || (id == INPUT_STYLED && frame == clip->needed.first);
    if (is_judged && !clip->facts.keys_are_mattes && !check->noted_colours[id])
        check->noted_colours[id] = note_if_colours_differ(clip, name, tags);
}
