#include "cli/common/tag_notes.h"

#include "io/image/colour.h"
#include "io/image/fit_tags.h"

char *say_tag_loss(const char *output, const io_format *format, const fsy_image *shape,
                   const io_tags *tags)
{
    if (format->channels == IO_ANY_CHANNELS) /* an array, in which none are expected */
        return NULL;
    g_auto(io_tags) fitted = io_tags_copy(tags);
    g_autofree char *lost = io_list_tags(io_fit_tags(&fitted, format, shape));
    return lost
               ? g_strdup_printf("%s: the %s cannot be carried into %s", output, lost, format->name)
               : NULL;
}

char *say_colours_differ(const char *name, const io_colour *colour, const char *other_name,
                         const io_colour *other)
{
    if (io_colours_agree(colour, other))
        return NULL;
    g_autofree char *own = io_colour_name(colour), *others = io_colour_name(other);
    if (!io_colour_is_stated(colour))
        return g_strdup_printf("%s has no colour profile, and is taken to have that of %s (%s)",
                               name, other_name, others);
    return g_strdup_printf("the colour profile of %s (%s) differs from that of %s (%s)", name, own,
                           other_name, io_colour_is_stated(other) ? others : "none");
}

char *say_colours_converted(const char *name, const io_colour *colour, const io_colour *wanted)
{
    g_autofree char *own = io_colour_name(colour), *others = io_colour_name(wanted);
    return g_strdup_printf("%s is converted from its colour profile (%s) to %s", name, own, others);
}
