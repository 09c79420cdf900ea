#include "cli/clip/request.h"

#include "io/frames/pattern.h"

#include <math.h>
#include <string.h>

#define STORE_BYTES ((int64_t)2 << 30)
#define MIN_RATE 0.01
#define MAX_RATE 1000.0
#define NTSC_TOLERANCE 0.005 /* frames a second */

void clip_request_init(void *request)
{
    *(clip_request *)request = (clip_request){
        .key_sources = g_array_new(FALSE, FALSE, sizeof(key_source)),
        .keys = sequence_new(),
        .listings =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sequence_free),
        .store = frame_store_new(STORE_BYTES),
        .start_number = NOT_GIVEN,
        .cuts = {.detects = true,
                 .threshold = FSY_CUT_THRESHOLD,
                 .listed = g_array_new(FALSE, FALSE, sizeof(int))},
        .checkpoint_interval = NOT_GIVEN,
        .params = fsy_default_video_params(),
    };
}

void clip_request_clear(void *request)
{
    clip_request *self = request;
    g_array_unref(self->key_sources);
    sequence_free(self->keys);
    g_hash_table_unref(self->listings);
    frame_store_free(self->store);
    g_array_unref(self->cuts.listed);
}

ratio frame_rate_near(double rate)
{
    double whole = round(rate);
    if (whole > 20 && fabs(rate - whole * 1000 / 1001) < NTSC_TOLERANCE)
        return (ratio){(int)whole * 1000, 1001};
    return (ratio){MAX((int)lround(rate * 1000), 1), 1000};
}

bool clip_parse_pass(G_GNUC_UNUSED const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    int pass;
    if (!flag_choice(&(struct flag){.values = FSY_PASS_NAMES}, values, &pass, error))
        return false;
    if (request->pass_paths[pass])
        return io_fail(error, "%s is given twice", values[0]);
    request->params.passes |= FSY_PASS_BIT(pass);
    return flag_text(NULL, values + 1, (void *)&request->pass_paths[pass], error);
}

int clip_top_layer(const clip_request *request)
{
    int top = -1;
    for (guint i = 0; i < request->key_sources->len; i++) {
        int set = g_array_index(request->key_sources, key_source, i).set;
        top = set < FSY_MAX_LAYERS ? MAX(top, set) : top;
    }
    return top;
}

bool clip_parse_key_set(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    key_source source = {NO_FRAME, values[flag_value_count(flag) - 1], (int)flag->low};
    if (flag_value_count(flag) > 1 &&
        !parse_int(values[0], MIN_FRAME_NUMBER, MAX_FRAME_NUMBER, &source.frame, error))
        return false;
    g_array_append_val(request->key_sources, source);
    return true;
}

bool clip_parse_refine(G_GNUC_UNUSED const flag *flag, G_GNUC_UNUSED char **values, void *settings,
                       G_GNUC_UNUSED GError **error)
{
    ((clip_request *)settings)->params.key_fit = FSY_FIT_ROUGH;
    return true;
}

static bool parse_keys(const flag *flag, char **values, void *settings, GError **error)
{
    if (((const clip_request *)settings)->has_layer_flag)
        return io_fail(error, "these keys are the bottom layer, so put them before any -layer");
    return clip_parse_key_set(flag, values, settings, error);
}

static bool parse_cuts(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    cut_choice *cuts = field;
    cuts->detects = cuts->given && cuts->detects;
    cuts->given = true;
    g_auto(GStrv) words = g_strsplit(values[0], ",", -1);
    if (!*words)
        return io_fail(error, "give auto, none or frame numbers with commas between them");
    for (char **word = words; *word; word++) {
        int frame;
        if (g_ascii_strcasecmp(g_strstrip(*word), "auto") == 0)
            cuts->detects = true;
        else if (parse_int(*word, MIN_FRAME_NUMBER, MAX_FRAME_NUMBER, &frame, NULL))
            g_array_append_val(cuts->listed, frame);
        else if (g_ascii_strcasecmp(*word, "none") != 0)
            return io_fail(error, "'%s' is not auto, none or a frame number", *word);
    }
    return true;
}

static bool parse_rate(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    ratio *rate = field;
    g_auto(GStrv) parts = g_strsplit(values[0], "/", 2);
    if (g_strv_length(parts) == 2)
        return parse_int(parts[0], 1, INT_MAX, &rate->numerator, error) &&
               parse_int(parts[1], 1, INT_MAX, &rate->denominator, error);
    float value;
    if (!parse_float(values[0], MIN_RATE, MAX_RATE, &value, error))
        return false;
    *rate = frame_rate_near(value);
    return true;
}

static bool parse_codec(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    return movie_parse_codec(values[0], field, error);
}

static bool parse_preset(const flag *flag, char **values, void *settings, GError **error)
{
    clip_request *request = settings;
    request->preset_given = true;
    return flag_choice(flag, values, &request->params.preset, error);
}

// clang-format off
#define FOOTAGE_FLAGS \
    {"frames", "PATH", "The footage: a folder, a pattern such as shot/%04d.png, or a movie. After a colon, a layer of EXR files", \
     flag_text, REQUEST_FIELD(frames)}, \
    {"start-number", "N", "The number of a movie's first frame [0]", flag_int, \
     REQUEST_FIELD(start_number), 0, MAX_FRAME_NUMBER}, \
    {"cuts", "LIST", "The frames that start a shot, as in 40,95 or auto,95 or none [auto]", \
     parse_cuts, REQUEST_FIELD(cuts)}, \
    {"cut-threshold", "T", "From 0 to 1; a lower one finds more cuts []", flag_float, \
     REQUEST_FIELD(cuts.threshold), 0, 1}
// clang-format on

const flag clip_footage_flags[] = {FOOTAGE_FLAGS, {0}};

const flag clip_input_flags[] = {
    FOOTAGE_FLAGS,
    {"flow", "PATH",
     "The motion from each frame to the next, as .flo files or EXR vectors [estimated]", flag_text,
     REQUEST_FIELD(flow)},
    {"backflow", "PATH", "The same from each frame to the one before [from -flow]", flag_text,
     REQUEST_FIELD(backflow)},
    {0},
};

const flag clip_key_flags[] = {
    {"keys", "PATH", "The keys: a folder, a pattern or one numbered file", parse_keys},
    {"key", "FRAME FILE", "One key, whatever its name; repeatable", parse_keys},
    {"watch", NULL, "Stays open, and renders again whenever a key is saved", flag_switch,
     REQUEST_FIELD(watches)},
    {0},
};

const flag clip_output_flags[] = {
    {"output", "PATH", "A folder, a pattern, or a movie ({movies})", flag_text,
     REQUEST_FIELD(output)},
    {"fps", "RATE",
     "Of a movie made from files, such as 25 or 30000/1001 [as they are tagged, or 24]", parse_rate,
     REQUEST_FIELD(rate)},
    {"codec", MOVIE_CODEC_NAMES, "Of a movie [by its extension, depth and alpha]", parse_codec,
     REQUEST_FIELD(encoding.codec)},
    {"quality", "Q", "Of a movie, from 1 to 100 [" G_STRINGIFY(MOVIE_USUAL_QUALITY) "]", flag_int,
     REQUEST_FIELD(encoding.quality), 1, MOVIE_BEST_QUALITY},
    {0},
};

const flag clip_run_flags[] = {
    {"range", "A-B", "Only these frames, just as a whole run would make them", flag_range,
     REQUEST_FIELD(range)},
    {"shard", "I/N", "Only part I of N, split at keys and cuts", flag_shard, REQUEST_FIELD(shard)},
    {"resume", NULL, "Keeps the frames that are finished and up to date", flag_switch,
     REQUEST_FIELD(resume)},
    {"checkpoint", "N", "Saves a state for -resume every N steps; 0 never [250; 10 in software]",
     flag_int, REQUEST_FIELD(checkpoint_interval), 0, INT_MAX},
    {"motion", "FOLDER", "Keeps the motion there, which makes later runs on the footage quicker",
     flag_text, REQUEST_FIELD(motion)},
    {"motion-only", NULL, "Only fills that folder; with -shard, for a part of the frames",
     flag_switch, REQUEST_FIELD(motion_only)},
    {"scratch", "FOLDER", "Where scratch files go [the output's folder]", flag_text,
     REQUEST_FIELD(scratch)},
    {"dry-run", NULL, "Checks everything and prints the plan", flag_switch, REQUEST_FIELD(dry_run)},
    {0},
};

const flag clip_preset_flags[] = {
    {"preset", FSY_PRESET_NAMES, "Trades time for quality [default]", parse_preset},
    {0},
};
