#include "cli/clip/output/result_tags.h"

#include "cli/clip/input/key_conversion.h"
#include "cli/common/phrases.h"
#include "cli/common/tag_notes.h"
#include "io/image/colour.h"
#include "io/image/fit_tags.h"
#include "io/image/timecode.h"

#include <math.h>
#include <string.h>

#define ASPECT_ONE 9900 /* which the denominators of video's pixel shapes divide */

result_tags result_tags_for(const clip_inputs *clip, const clip_request *request)
{
    tags_origin origin = inputs_like(clip) == INPUT_KEYS     ? TAGS_OF_KEYS
                         : inputs_like(clip) == INPUT_STYLED ? TAGS_OF_STYLED
                                                             : TAGS_OF_FRAMES;
    /* An EXR's overscan and other channels would show the background that a cut-out leaves out. */
    bool cuts_out = request->cutout || request->params.cuts_out;
    return (result_tags){clip, clip->facts.result_channels ? TAGS_OF_DATA : origin, !cuts_out};
}

/* The reader converts each styled frame to the first one's colour space, so the tags must follow.
 */
static void take_first_styled_colour(const clip_inputs *clip, io_tags *tags)
{
    g_auto(io_tags) own = key_colour(clip, tags), first = key_colour(clip, &clip->styled_tags);
    if (!io_colours_agree(&own.colour, &first.colour))
        io_colour_assign(&tags->colour, &first.colour);
}

static void take_picture_tags(const result_tags *source, const io_tags *footage,
                              const io_tags *styled, io_tags *tags)
{
    const io_tags *frame = source->origin == TAGS_OF_STYLED ? styled : footage;
    io_tags_fill_description(tags, styled);
    io_tags_fill_description(tags, footage);
    io_tags_take_samples(tags, source->origin == TAGS_OF_KEYS ? &source->clip->key_tags : frame);
    if (source->origin == TAGS_OF_STYLED)
        take_first_styled_colour(source->clip, tags);
    if (source->origin != TAGS_OF_FRAMES)
        io_colour_inherit(&tags->colour, &footage->colour);
    if (footage->dpx_transfer && !tags->dpx_transfer && !tags->colour.is_linear &&
        io_colours_agree(&tags->colour, &footage->colour)) {
        tags->dpx_transfer = footage->dpx_transfer;
        tags->dpx_colorimetry = footage->dpx_colorimetry;
    }
    if (source->copies_the_rest && frame->original &&
        memcmp(&frame->display_window, &tags->display_window, sizeof(io_window)) == 0)
        tags->original = g_bytes_ref(frame->original);
}

bool result_tags_get(const result_tags *source, int frame, io_tags *tags, GError **error)
{
    const clip_inputs *clip = source->clip;
    g_auto(io_tags) footage = {0}, styled = {0};
    *tags = (io_tags){0};
    if (!footage_tags(clip->inputs[INPUT_FRAMES].footage, frame, clip->store, &footage, error) ||
        (source->origin == TAGS_OF_STYLED &&
         !footage_tags(clip->inputs[INPUT_STYLED].footage, frame, clip->store, &styled, error)))
        return false;
    io_tags_take_place(tags, &footage);
    if (source->origin != TAGS_OF_DATA)
        take_picture_tags(source, &footage, &styled, tags);
    if (io_keep_metadata(tags, clip->metadata))
        note_once(METADATA_LEFT_OUT);
    return true;
}

/* The footage's own labels stay wherever they say about the same. Plain sRGB gets none, and so is
 * encoded as video usually is. */
static void choose_movie_colour(const result_tags *source, io_colour *colour)
{
    const io_colour *footage = &source->clip->frame_tags.colour;
    if (colour->is_linear) /* the writer puts it on a curve */
        io_colour_set_linear(colour, false);
    if (source->origin != TAGS_OF_DATA && !footage->is_linear && io_colours_agree(colour, footage))
        io_colour_assign(colour, footage);
    bool has_labels = colour->primaries || colour->transfer || colour->matrix || colour->range;
    if (!has_labels && io_colours_agree(colour, &(io_colour){0}))
        io_colour_assign(colour, &(io_colour){0});
}

unsigned result_tags_label_movie(const result_tags *source, movie_format *format)
{
    static const io_format movies = {.tags = IO_TAG_CICP | IO_TAG_HDR_LEVELS | IO_TAG_PIXEL_ASPECT |
                                             IO_TAG_TIMECODE};
    g_auto(io_tags) tags = {0};
    result_tags_get(source, source->clip->wanted.first, &tags, NULL); /* the check reports it */
    choose_movie_colour(source, &tags.colour);
    io_colour labels = tags.colour;
    bool is_labelled = !labels.icc && !labels.is_log && (labels.primaries || labels.transfer) &&
                       labels.chromaticities.white[1] == 0;
    if (is_labelled) /* by a movie's own labels, even if one of the two is missing */
        tags.colour = (io_colour){0};
    unsigned lost = io_fit_tags(&tags, &movies, &format->shape) & ~(unsigned)IO_TAG_RESOLUTION;
    if (!is_labelled)
        labels = lost & IO_TAG_ICC ? (io_colour){0} : tags.colour;
    if (labels.primaries != format->tags.colour.primaries)
        format->storage.layout.matrix = 0; /* the footage's no longer suits */
    format->tags.colour = (io_colour){.primaries = labels.primaries,
                                      .transfer = labels.transfer,
                                      .matrix = labels.matrix,
                                      .range = labels.range,
                                      .hdr = labels.hdr};

    bool keeps_timecode = timecode_suits(tags.timecode, ratio_value(format->rate));
    g_strlcpy(format->tags.timecode, keeps_timecode ? tags.timecode : "", IO_TIMECODE_CAPACITY);
    if (!footage_movie(source->clip->inputs[INPUT_FRAMES].footage) && tags.pixel_aspect > 0)
        format->pixel_aspect =
            (ratio){(int)lround(CLAMP(tags.pixel_aspect, 0.01, 100) * ASPECT_ONE), ASPECT_ONE};
    return lost | (tags.timecode[0] && !keeps_timecode ? IO_TAG_TIMECODE : 0);
}
