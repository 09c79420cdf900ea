#include "cli/commands/video/flags.h"

#include <string.h>

#define MAX_WEIGHT 1e6
#define MOST_WEIGHTS 16

static bool parse_guide(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    if (request->guide_count == FSY_MAX_EXTRA_GUIDES)
        return io_fail(error, "a video takes at most %d extra guides", FSY_MAX_EXTRA_GUIDES);
    return flag_text(flag, values, (void *)&request->guides[request->guide_count++], error);
}

static bool parse_guide_weight(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    if (request->guide_count == 0)
        return io_fail(error, "it must follow a -guide; the other guides have flags of their own, "
                              "such as -colour-weight");
    return flag_float(flag, values, &request->params.guide_weights[request->guide_count - 1],
                      error);
}

static bool parse_data(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    if (request->guide_count == 0)
        return io_fail(error, "put it after the -guide that is data");
    return flag_switch(flag, values, &request->guide_is_data[request->guide_count - 1], error);
}

static bool parse_layer(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    struct flag numbered = *flag;
    numbered.low = clip_top_layer(request) + 1;
    if (numbered.low >= FSY_MAX_LAYERS)
        return io_fail(error, "a shot has at most %d layers", FSY_MAX_LAYERS);
    request->has_layer_flag = true;
    return clip_parse_key_set(&numbered, values, settings, error);
}

static bool read_colour(const char *text, uint32_t *colour)
{
    static const struct {
        const char *name;
        uint32_t colour;
    } NAMED[] = {{"black", 0},      {"white", 0xffffff}, {"grey", 0x808080}, {"gray", 0x808080},
                 {"red", 0xff0000}, {"green", 0x00ff00}, {"blue", 0x0000ff}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        if (g_ascii_strcasecmp(text, NAMED[i].name) == 0) {
            *colour = NAMED[i].colour;
            return true;
        }
    }
    const char *digits = text + (text[0] == '#');
    guint64 value = 0;
    bool is_hex =
        strlen(digits) == 6 && g_ascii_string_to_unsigned(digits, 16, 0, 0xffffff, &value, NULL);
    *colour = (uint32_t)value;
    return is_hex;
}

/* A word means the same in any folder, so a folder with a colour's name needs a slash. */
static bool parse_background(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    fsy_video_params *params = &request->params;
    request->background = NULL;
    if (read_colour(values[0], &params->background_colour))
        params->background = FSY_BACKGROUND_COLOUR;
    else if (g_ascii_strcasecmp(values[0], "footage") == 0)
        params->background = FSY_BACKGROUND_FOOTAGE;
    else
        params->background = FSY_BACKGROUND_PICTURE;
    return params->background != FSY_BACKGROUND_PICTURE ||
           flag_text(flag, values, (void *)&request->background, error);
}

static const flag layer_flags[] = {
    {"subject", "PATH", "Mattes of the subject, drawn on a few frames, to keep its paint apart",
     clip_parse_key_set, 0, FSY_KEYS_MATTES},
    {"refine", NULL, "Snaps roughly drawn mattes of -subject to its edges", clip_parse_refine},
    {"layer", "PATH", "The keys of one layer, with alpha; repeatable, the bottom one first",
     parse_layer},
    {"background", "WHAT",
     "Under the paint: footage, a colour such as white or 40a0ff, a picture or a clip",
     parse_background},
    {"fixes", "PATH", "Keys on a clear layer, which correct only what they cover",
     clip_parse_key_set, 0, FSY_KEYS_FIXES},
    {"holdout", "PATH", "With -over: a mask for each frame of what passes in front of the edit",
     flag_text, REQUEST_FIELD(holdout)},
    {0},
};

static const flag input_flags[] = {
    {"match-colours", NULL, "Evens out the colours of each shot's keys", flag_switch,
     REQUEST_FIELD(matches_colours)},
    {"match-colors", NULL, "The same", flag_switch, REQUEST_FIELD(matches_colours)},
    {"masks", "PATH", "A mask for each frame or one for all, to keep subject and background apart",
     flag_text, REQUEST_FIELD(masks)},
    {"no-masks", NULL, "Leaves out a project's masks", flag_switch, REQUEST_FIELD(no_masks)},
    {"guide", "PATH", "An extra guide for each frame, such as a render pass; repeatable",
     parse_guide},
    {"data", NULL, "The -guide before it is no light, but such as depth or normals in EXR",
     parse_data},
    {0},
};

static const flag output_flags[] = {
    {"over", NULL, "Retouches: lays only what the keys change over the footage", flag_switch,
     REQUEST_FIELD(over)},
    {"hold", "N", "Shows each picture for N frames: 2 animates on twos []", flag_int,
     REQUEST_FIELD(params.hold), 1, FSY_MAX_HOLD},
    {"unkeyed", FSY_UNKEYED_NAMES, "A shot without a key is an error, the footage, or clear []",
     flag_choice, REQUEST_FIELD(params.unkeyed)},
    {"cutout", NULL, "Makes the result transparent where its mask is black", flag_switch,
     REQUEST_FIELD(cutout)},
    {"pass", "NAME PATH",
     "Also writes error, trust, stmap, layer or matte for each frame; repeatable", clip_parse_pass},
    {"size", "frames|key", "The result's size: the footage's, or the largest key's [frames]",
     flag_choice, REQUEST_FIELD(size)},
    {"extract", "FOLDER", "Renders nothing: saves the frames under their numbers, to paint on",
     flag_text, REQUEST_FIELD(extract)},
    {"allow-outside", NULL, "Lets a project write outside its own folder", flag_switch,
     REQUEST_FIELD(allow_outside)},
    {0},
};

static flag weight_flags[MOST_WEIGHTS + 1];

static const flag look_flags[] = {
    {"color-weight", "W", "The same as -colour-weight []", flag_float,
     REQUEST_FIELD(params.colour_weight), 0, MAX_WEIGHT},
    {"weight", "W", "Of the -guide before it [4]", parse_guide_weight, 0, 0, MAX_WEIGHT},
    {"relight", "R", "From 0 to 1: how far the paint follows a change of light [0; 1 with -over]",
     flag_float, REQUEST_FIELD(params.relight), 0, 1},
    {"camera", FSY_CAMERA_NAMES, "With locked, the background never moves [auto]", flag_choice,
     REQUEST_FIELD(params.camera)},
    {"keep-luma", NULL, "Takes only the colours from the keys, and keeps the footage's brightness",
     flag_switch, REQUEST_FIELD(params.keeps_luma)},
    {"uniformity", "U", "How evenly to use the key; more gives more texture []", flag_float,
     REQUEST_FIELD(params.uniformity), 0, MAX_WEIGHT},
    {"patchsize", "N", "Odd; larger keeps larger strokes whole []", flag_int,
     REQUEST_FIELD(params.patch_size), 3, FSY_MAX_PATCH_SIZE},
    {"seed", "N", "Picks another of the equally good results []", flag_int,
     REQUEST_FIELD(params.seed), 0, INT_MAX},
    {0},
};

const flag_group video_flag_groups[] = {
    {"Input", clip_input_flags},
    {"Input", clip_key_flags},
    {"Input", input_flags},
    {"Layers", layer_flags},
    {"Output", clip_output_flags},
    {"Output", output_flags},
    {"Long runs", clip_run_flags},
    {"The look", clip_preset_flags},
    {"The look", weight_flags},
    {"The look", look_flags},
    {0},
};

void video_request_init(void *request)
{
    clip_request_init(request);
    const fsy_weight *weight;
    for (int i = 0; i < MOST_WEIGHTS && !weight_flags[i].name && (weight = fsy_video_weight(i));
         i++)
        weight_flags[i] = (flag){g_strconcat(weight->name, "-weight", NULL),
                                 "W",
                                 g_strconcat(weight->effect, " []", NULL),
                                 flag_float,
                                 REQUEST_FIELD(params) + weight->offset,
                                 0,
                                 MAX_WEIGHT};
}
