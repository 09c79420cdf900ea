#include "cli/clip/input/inputs.h"

const input_kind input_kinds[INPUT_COUNT] = {
    [INPUT_FRAMES] = {FSY_INPUT_FRAME, REQUEST_FIELD(frames)},
    [INPUT_KEYS] = {FSY_INPUT_KEY, .may_be_resized = true, .is_widened = true},
    [INPUT_MASKS] = {FSY_INPUT_MASK, REQUEST_FIELD(masks), .may_be_resized = true,
                     .may_be_one = true},
    [INPUT_FLOW] = {FSY_INPUT_FLOW, REQUEST_FIELD(flow), .step = 1},
    [INPUT_BACKFLOW] = {FSY_INPUT_FLOW, REQUEST_FIELD(backflow), .step = -1},
    [INPUT_GUIDES + 0] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[0]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_GUIDES + 1] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[1]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_GUIDES + 2] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[2]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_GUIDES + 3] = {FSY_INPUT_GUIDE, REQUEST_FIELD(guides[3]), .may_be_resized = true,
                          .is_widened = true},
    [INPUT_STYLED] = {FSY_INPUT_STYLED, REQUEST_FIELD(styled), .may_be_resized = true},
    [INPUT_FRONT] = {FSY_INPUT_FRONT, REQUEST_FIELD(front), .may_be_resized = true},
    [INPUT_BACKGROUND] = {FSY_INPUT_BACKGROUND, REQUEST_FIELD(background), .may_be_resized = true,
                          .may_be_one = true},
    [INPUT_STROKES] = {FSY_INPUT_STROKES, .may_be_resized = true},
};

input_id input_for(const fsy_request *request)
{
    input_id id = 0;
    while (input_kinds[id].serves != request->input ||
           (input_kinds[id].step && input_kinds[id].step != request->to_frame - request->frame))
        id++;
    return id + (request->input == FSY_INPUT_GUIDE ? request->guide : 0);
}

const char *input_path(const clip_request *request, input_id id)
{
    return input_kinds[id].path ? G_STRUCT_MEMBER(const char *, request, input_kinds[id].path)
                                : NULL;
}

void input_set_path(clip_request *request, input_id id, const char *path)
{
    if (input_kinds[id].path)
        G_STRUCT_MEMBER(const char *, request, input_kinds[id].path) = path;
}

range input_span(input_id id, range range)
{
    range.first += input_kinds[id].step < 0;
    range.last -= input_kinds[id].step > 0;
    return range;
}

void inputs_free(clip_inputs *clip)
{
    if (!clip)
        return;
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        footage_free(clip->inputs[id].footage);
        g_free(clip->inputs[id].checked);
    }
    g_array_unref(clip->keys);
    g_array_unref(clip->cuts);
    g_array_unref(clip->stops);
    g_free(clip->fingerprints);
    g_free(clip->grades);
    io_tags_clear(&clip->frame_tags);
    io_tags_clear(&clip->key_tags);
    io_tags_clear(&clip->styled_tags);
    g_clear_pointer(&clip->converted_keys, g_hash_table_unref);
    g_free(clip);
}

ratio inputs_rate(const clip_inputs *clip, ratio asked)
{
    const movie_format *movie = footage_movie(clip->inputs[INPUT_FRAMES].footage);
    if (movie || asked.numerator)
        return movie ? movie->rate : asked;
    const int *tagged = clip->frame_tags.rate;
    return tagged[0] > 0 && tagged[1] > 0 ? (ratio){tagged[0], tagged[1]} : (ratio){24, 1};
}

fsy_clip inputs_plan(const clip_inputs *clip, range wanted)
{
    return (fsy_clip){clip->method,
                      clip->needed.first,
                      clip->needed.last,
                      (const int *)(void *)clip->keys->data,
                      (int)clip->keys->len,
                      (const int *)(void *)clip->cuts->data,
                      (int)clip->cuts->len,
                      wanted.first,
                      wanted.last,
                      .grades = clip->grades,
                      (const int *)(void *)clip->stops->data,
                      (int)clip->stops->len,
                      &clip->params};
}
