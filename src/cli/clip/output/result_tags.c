#include "cli/clip/output/result_tags.h"

#include "io/image/colour.h"

result_tags result_tags_for(const clip_inputs *clip, const clip_request *request)
{
    tags_origin origin = request->results_like == INPUT_KEYS     ? TAGS_OF_KEYS
                         : request->results_like == INPUT_STYLED ? TAGS_OF_STYLED
                                                                 : TAGS_OF_FRAMES;
    return (result_tags){clip, request->result_channels ? TAGS_OF_DATA : origin};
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
    if (source->origin == TAGS_OF_DATA)
        return true;
    io_tags_fill_description(tags, &styled);
    io_tags_fill_description(tags, &footage);
    io_tags_take_samples(tags, source->origin == TAGS_OF_KEYS     ? &clip->key_tags
                               : source->origin == TAGS_OF_STYLED ? &styled
                                                                  : &footage);
    if (source->origin != TAGS_OF_FRAMES)
        io_colour_inherit(&tags->colour, &footage.colour);
    return true;
}
