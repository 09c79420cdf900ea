#include "clip/settings.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/settings.h"
#include "base/status.h"

#include <math.h>
#include <string.h>

#define MAX_WEIGHT 1e9

typedef enum setting_type { WHOLE, FLOAT, SWITCH } setting_type;

typedef struct setting {
    fsy_weight about; /* has an `effect` only if fsy_video_weight() lists it */
    setting_type type;
    double usual, low, high; /* no range is checked if `high` is 0 */
    clip_setting_group group;
    int id;
} setting;

#define AT(field) offsetof(fsy_video_params, field)
#define WEIGHT(field, name, effect, usual)                                                         \
    {                                                                                              \
        {name, effect, AT(field)}, FLOAT, usual, 0, MAX_WEIGHT, CLIP_SEARCH_SETTINGS               \
    }
#define OBJECT(i)                                                                                  \
    {                                                                                              \
        {"object", NULL, AT(objects[i])}, WHOLE, 0, 0, 0, CLIP_MATTE_SETTINGS, 68 + 4 * (i)        \
    }

/* Stored frames and checkpoints hash the ids, in this order. So an id never changes, and a new
 * setting goes last with a higher one. Settings without an id are in fsy_digest's `values`. */
/* clang-format off */
static const setting SETTINGS[] = {
    WEIGHT(style_weight, "style", "How well neighbouring strokes must join", 1),
    WEIGHT(colour_weight, "colour", "How closely to follow the footage's colours", CLIP_COLOUR_WEIGHT),
    WEIGHT(position_weight, "position", "How firmly strokes stay where they were painted", 2),
    WEIGHT(edge_weight, "edge", "How closely to follow the footage's edges", 0.5),
    WEIGHT(temporal_weight, "temporal", "How much a frame must resemble the one before", 0.5),
    WEIGHT(mask_weight, "mask", "How strictly to follow the masks", 12),
    WEIGHT(guide_weights[0], "guide 0", NULL, 4),
    WEIGHT(guide_weights[1], "guide 1", NULL, 4),
    WEIGHT(guide_weights[2], "guide 2", NULL, 4),
    WEIGHT(guide_weights[3], "guide 3", NULL, 4),
    {{"uniformity", NULL, AT(uniformity)}, FLOAT, 3500, 0, MAX_WEIGHT, CLIP_SEARCH_SETTINGS},
    {{"patch size", NULL, AT(patch_size)}, WHOLE, 5, 0, 0, CLIP_SEARCH_SETTINGS},
    {{"resizing", NULL, AT(resizes_frames)}, SWITCH, 0, 0, 0, 0, 64},
    OBJECT(0), OBJECT(1), OBJECT(2), OBJECT(3), OBJECT(4), OBJECT(5), OBJECT(6), OBJECT(7),
    {{"cut-out", NULL, AT(cuts_out)}, SWITCH, 0, 0, 0, CLIP_MATTE_SETTINGS, 100},
    {{"passes", NULL, AT(passes)}, WHOLE, 0, 0, 0, 0, 104},
    {{"relight", NULL, AT(relight)}, FLOAT, -1, -INFINITY, 1, CLIP_LIGHT_SETTINGS, 108},
    {{"kept luma", NULL, AT(keeps_luma)}, SWITCH, 0, 0, 0, CLIP_LIGHT_SETTINGS, 112},
    {{"window", NULL, AT(window)}, WHOLE, 24, 1, FSY_MAX_WINDOW, CLIP_DEFLICKER_SETTINGS, 116},
    {{"strength", NULL, AT(strength)}, FLOAT, 1, 0, 1, CLIP_DEFLICKER_SETTINGS, 120},
    {{"growth of the masks", NULL, AT(grow)}, WHOLE, 0, 0, FSY_MAX_GROW, CLIP_HOLE_SETTINGS, 124},
    {{"kind of camera", NULL, AT(camera)}, WHOLE, 0, 0, FSY_CAMERA_LOCKED, CLIP_CAMERA_SETTINGS, 128},
    {{"draft", NULL, AT(is_draft)}, SWITCH, 0, 0, 0, 0, 132},
    {{"hold", NULL, AT(hold)}, WHOLE, 1, 1, FSY_MAX_HOLD, CLIP_HOLD_SETTINGS, 200},
    {{"hold's origin", NULL, AT(hold_origin)}, WHOLE, 0, 0, 0, CLIP_HOLD_SETTINGS, 201},
    {{"way with unkeyed shots", NULL, AT(unkeyed)}, WHOLE, 0, 0, FSY_UNKEYED_CLEAR, 0, 202},
    {{"front", NULL, AT(has_front)}, SWITCH, 0, 0, 0, CLIP_LAYER_SETTINGS, 203},
    {{"upper layer", NULL, AT(is_upper_layer)}, SWITCH, 0, 0, 0, CLIP_LAYER_SETTINGS, 204},
    {{"kind of background", NULL, AT(background)}, WHOLE, 0, 0, FSY_BACKGROUND_PICTURE, CLIP_LAYER_SETTINGS, 205},
    {{"background's colour", NULL, AT(background_colour)}, WHOLE, 0, 0, 0xffffff, CLIP_LAYER_SETTINGS, 206},
    {{"fit of the keys", NULL, AT(key_fit)}, WHOLE, 0, 0, FSY_FIT_LASSO, CLIP_MATTE_SETTINGS, 207},
    {{"growth of the mattes", NULL, AT(matte_grow)}, WHOLE, 0, -FSY_MAX_GROW, FSY_MAX_GROW, CLIP_MATTE_SETTINGS, 208},
    {{"feather", NULL, AT(feather)}, FLOAT, 0, 0, FSY_MAX_GROW, CLIP_MATTE_SETTINGS, 209},
    {{"traced masks", NULL, AT(masks_are_traced)}, SWITCH, 0, 0, 0, CLIP_HOLE_SETTINGS, 210},
    {{"tightness", NULL, AT(is_tight)}, SWITCH, 0, 0, 0, CLIP_MATTE_SETTINGS, 211},
};
/* clang-format on */

/* Any setting, as the four bytes that are hashed. */
typedef union value {
    int32_t whole;
    float real;
} value;

static value usual_value(const setting *row)
{
    return row->type == FLOAT ? (value){.real = (float)row->usual} : (value){(int32_t)row->usual};
}

static value value_of(const fsy_video_params *params, const setting *row)
{
    const char *field = (const char *)params + row->about.offset;
    value value = {0};
    if (row->type == SWITCH)
        value.whole = *(const bool *)field;
    else
        memcpy(&value, field, sizeof value);
    return value;
}

static bool is_usual(const fsy_video_params *params, const setting *row)
{
    return value_of(params, row).whole == usual_value(row).whole;
}

fsy_video_params fsy_default_video_params(void)
{
    fsy_video_params params = {0};
    for (const setting *row = SETTINGS; row < SETTINGS + COUNT_OF(SETTINGS); row++) {
        value usual = usual_value(row);
        if (row->type != SWITCH)
            memcpy((char *)&params + row->about.offset, &usual, sizeof usual);
    }
    return params;
}

const fsy_weight *fsy_video_weight(int index)
{
    bool is_listed = index >= 0 && index < COUNT_OF(SETTINGS) && SETTINGS[index].about.effect;
    return is_listed ? &SETTINGS[index].about : NULL;
}

fsy_digest fsy_digest_params(const fsy_video_params *given)
{
    fsy_video_params params = given ? *given : fsy_default_video_params();
    fsy_digest digest = {{params.preset, params.style_weight, params.colour_weight,
                          params.position_weight, params.edge_weight, params.temporal_weight,
                          params.mask_weight, params.uniformity, params.patch_size, params.seed}};
    for (const setting *row = SETTINGS; row < SETTINGS + COUNT_OF(SETTINGS); row++) {
        value value = value_of(&params, row);
        if (row->id && !is_usual(&params, row))
            digest.hash = hash_bytes(digest.hash + (uint64_t)row->id, &value, sizeof value);
    }
    return digest;
}

static fsy_status check_range(const fsy_video_params *params, const setting *row)
{
    value value = value_of(params, row);
    double number = row->type == FLOAT ? (double)value.real : value.whole;
    if (row->high == 0 || (number >= row->low && number <= row->high))
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "the %s%s is %g; use %g to %g", row->about.name,
                       row->about.offset < AT(uniformity) ? " weight" : "", number,
                       isinf(row->low) ? 0 : row->low, row->high);
}

fsy_status clip_check_settings(const fsy_video_params *params)
{
    fsy_status status = check_preset(params->preset);
    if (status == FSY_OK)
        status = check_patch_size(params->patch_size);
    for (int i = 0; status == FSY_OK && i < COUNT_OF(SETTINGS); i++)
        status = check_range(params, &SETTINGS[i]);
    if (status == FSY_OK && params->key_fit == FSY_FIT_LASSO && params->objects[1])
        return status_fail(FSY_BAD_ARGUMENT, "a lasso marks one object; leave `objects` empty");
    return status;
}

int clip_find_idle_setting(const fsy_video_params *params, unsigned groups)
{
    for (const setting *row = SETTINGS; row < SETTINGS + COUNT_OF(SETTINGS); row++)
        if (row->group & ~groups && !is_usual(params, row))
            return (int)row->about.offset;
    return -1;
}
