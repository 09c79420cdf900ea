#include "cli/dispatch/command.h"
#include "io/image/channels.h"
#include "io/image/formats/npy.h"

#include <math.h>

/* A step as it was typed, with its files. */
typedef struct typed_step {
    fsy_step step;
    job_input reference;
    const char *weights_path, *bias_path;
    npy_floats weights, bias;
} typed_step;

typedef struct settings {
    GPtrArray *typed_steps;
    job_input input;
    job_output output;
    fsy_step *steps;
    fsy_filter_job job;
} settings;

static void free_step(void *data)
{
    typed_step *typed = data;
    g_free(typed->weights.values);
    g_free(typed->bias.values);
    g_free(typed);
}

static void init(void *data)
{
    ((settings *)data)->typed_steps = g_ptr_array_new_with_free_func(free_step);
}

static void clear(void *data)
{
    settings *self = data;
    g_ptr_array_unref(self->typed_steps);
    g_free(self->steps);
}

/* "WxH", where one side may be left out. */
static bool parse_size(const char *text, fsy_step *step, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) != 2 || (!*sides[0] && !*sides[1]))
        return io_fail(error, "'%s' is no size; use 640x480, or 640x or x480 to keep the shape",
                       text);
    return (!*sides[0] || parse_int(sides[0], 1, FSY_MAX_SIDE, &step->width, error)) &&
           (!*sides[1] || parse_int(sides[1], 1, FSY_MAX_SIDE, &step->height, error));
}

/* The flag's `low` is the step's kind. */
static bool add_step(const flag *flag, char **values, void *field, GError **error)
{
    typed_step *typed = g_new0(typed_step, 1);
    g_ptr_array_add(((settings *)field)->typed_steps, typed);
    typed->step = fsy_default_step();
    typed->step.kind = (fsy_step_kind)flag->low;
    switch (typed->step.kind) {
    case FSY_STEP_RESIZE:
        return parse_size(values[0], &typed->step, error);
    case FSY_STEP_ROTATE:
        return parse_float(values[0], -36000, 36000, &typed->step.degrees, error);
    case FSY_STEP_BLUR:
        return parse_float(values[0], 0, FSY_MAX_BLUR_SIGMA, &typed->step.sigma, error);
    case FSY_STEP_MATCH:
        return flag_text(flag, values, &typed->reference.path, error);
    case FSY_STEP_CONV:
        return flag_text(flag, values, &typed->weights_path, error);
    default:
        return true;
    }
}

/* -bias has a value and -relu has none. */
static bool extend_layer(const flag *flag, char **values, void *field, GError **error)
{
    const GPtrArray *steps = ((settings *)field)->typed_steps;
    typed_step *last = steps->len ? steps->pdata[steps->len - 1] : NULL;
    if (!last || last->step.kind != FSY_STEP_CONV)
        return io_fail(error, "it belongs right after a -conv");
    if (!flag->values)
        return flag_switch(flag, values, &last->step.relu, error);
    if (last->bias_path)
        return io_fail(error, "this -conv has a bias already");
    return flag_text(flag, values, &last->bias_path, error);
}

static const flag step_flags[] = {
    {"resize", "WxH", "Lanczos, antialiased; Wx or xH keeps the shape", add_step,
     .low = FSY_STEP_RESIZE},
    {"rotate", "DEGREES", "Clockwise; between quarter turns the picture repeats in the corners",
     add_step, .low = FSY_STEP_ROTATE},
    {"blur", "SIGMA", "Gaussian, in pixels", add_step, .low = FSY_STEP_BLUR},
    {"edges", NULL, "Each channel's Sobel magnitude", add_step, .low = FSY_STEP_EDGES},
    {"grey", NULL, "BT.601 luma", add_step, .low = FSY_STEP_GREY},
    {"gray", NULL, "The same", add_step, .low = FSY_STEP_GREY},
    {"match", "REF", "Gives each channel the histogram of REF", add_step, .low = FSY_STEP_MATCH},
    {"conv", "K.npy", "A convolution layer: float32 weights shaped (out, in, k, k)", add_step,
     .low = FSY_STEP_CONV},
    {"bias", "B.npy", "Adds float32 values shaped (out,) to the -conv before it", extend_layer},
    {"relu", NULL, "Sets the negative results of the -conv before it to 0", extend_layer},
    {0},
};

static const flag file_flags[] = {
    {"output", "OUT", "A picture, or .npy for floats and up to 64 channels", flag_text,
     offsetof(settings, output)},
    {0},
};

static bool plan(void *data, char **operands, job *job, GError **error)
{
    settings *self = data;
    self->input.path = operands[0];
    if (!self->input.path || !self->output.path)
        return io_fail(error, "filter needs %s",
                       self->input.path ? "-output OUT" : "a file to read");
    job_read(job, &self->input, JOB_STORED_CHANNELS);
    for (guint i = 0; i < self->typed_steps->len; i++)
        job_read(job, &((typed_step *)self->typed_steps->pdata[i])->reference, JOB_USED_CHANNELS);
    job_write(job, &self->output);
    return true;
}

static bool refuse_shape(const char *path, const char *expected, const npy_floats *array,
                         GError **error)
{
    g_autofree char *found = npy_shape_text(array->shape, array->axes);
    return io_fail(error, "%s: expected the shape %s, but found %s", path, expected, found);
}

static bool load_layer(typed_step *typed, GError **error)
{
    if (!npy_read_floats(typed->weights_path, &typed->weights, error))
        return false;
    const int *shape = typed->weights.shape;
    if (typed->weights.axes != 4 || shape[2] != shape[3])
        return refuse_shape(typed->weights_path, "(out, in, k, k)", &typed->weights, error);
    typed->step.out_channels = shape[0];
    typed->step.in_channels = shape[1];
    typed->step.kernel_size = shape[2];
    typed->step.weights = typed->weights.values;
    if (!typed->bias_path)
        return true;

    if (!npy_read_floats(typed->bias_path, &typed->bias, error))
        return false;
    typed->step.bias = typed->bias.values;
    g_autofree char *expected = npy_shape_text(shape, 1);
    return (typed->bias.axes == 1 && typed->bias.shape[0] == shape[0]) ||
           refuse_shape(typed->bias_path, expected, &typed->bias, error);
}

/* Files often hold an alpha that is all opaque, or grey as RGB. A layer made for the picture
 * without those channels still suits it. */
static int channels_that_suit(const fsy_filter_job *job)
{
    int stored = job->input.channels;
    if (job->no_alpha || fsy_check_filter(job, NULL) == FSY_OK)
        return stored;
    int used = io_used_channels(&job->input);
    const int choices[] = {stored == 4 && used % 2 == 1 ? 3 : used, used};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        fsy_filter_job narrower = *job;
        narrower.input.channels = choices[i];
        if (fsy_check_filter(&narrower, NULL) == FSY_OK)
            return choices[i];
    }
    return stored;
}

/* Also chooses the result's depth: the input's, or floats for a layer or where the format has no
 * other. */
static bool check_output(settings *self, GError **error)
{
    fsy_image shape;
    const io_format *format = io_output_format(self->output.path, error);
    if (!format || !io_check(fsy_check_filter(&self->job, &shape), error))
        return false;
    if (shape.channels > 4 && format != &io_npy)
        return io_fail(error,
                       "%s: the result has %d channels, and only a .npy file holds more than 4",
                       self->output.path, shape.channels);
    fsy_depth depth = self->input.image.depth;
    bool convolves = false;
    for (int i = 0; i < self->job.step_count; i++)
        convolves |= self->steps[i].kind == FSY_STEP_CONV;
    bool wants_floats = convolves || !(format->depths & IO_SET(depth));
    self->output.image.depth = wants_floats && format->depths & IO_SET(FSY_F32) ? FSY_F32 : depth;
    /* A layer makes data, unless it only filters the channels of linear light. */
    if (!convolves || (self->job.light && shape.channels == self->input.image.channels))
        self->output.light = self->input.light;
    return true;
}

static void choose_tags(settings *self)
{
    io_tags *tags = &self->output.tags;
    *tags = io_tags_copy(&self->input.tags);
    for (guint i = 0; i < self->typed_steps->len; i++) {
        const typed_step *typed = self->typed_steps->pdata[i];
        fsy_step_kind kind = typed->step.kind;
        if (kind == FSY_STEP_MATCH) /* the values become the reference's */
            io_colour_assign(&tags->colour, &typed->reference.tags.colour);
        if (kind == FSY_STEP_EDGES || kind == FSY_STEP_CONV) /* or no colours at all */
            io_colour_assign(&tags->colour, &(io_colour){0});
        if (kind == FSY_STEP_ROTATE || kind == FSY_STEP_EDGES || kind == FSY_STEP_CONV)
            io_tags_drop_original(tags);
        if (kind == FSY_STEP_ROTATE && fmodf(fabsf(typed->step.degrees), 180) == 90)
            io_tags_swap_axes(tags);
    }
}

static bool prepare(void *data, GError **error)
{
    settings *self = data;
    self->steps = g_new(fsy_step, self->typed_steps->len);
    for (guint i = 0; i < self->typed_steps->len; i++) {
        typed_step *typed = self->typed_steps->pdata[i];
        if (typed->weights_path && !load_layer(typed, error))
            return false;
        if (typed->reference.image.depth == FSY_F32 &&
            !job_set_light(&typed->reference, self->input.light, error))
            return false;
        self->steps[i] = typed->step;
        self->steps[i].reference = typed->reference.image;
    }
    choose_tags(self);
    self->job = fsy_default_filter_job();
    self->job.input = self->input.image;
    self->job.no_alpha = !self->input.light.is_picture;
    self->job.light = self->input.light.bits;
    self->job.steps = self->steps;
    self->job.step_count = (int)self->typed_steps->len;
    if (!job_set_channels(&self->input, channels_that_suit(&self->job), error))
        return false;
    self->job.input = self->input.image;
    return check_output(self, error);
}

static bool render(void *data, fsy_session *session, const fsy_callbacks *callbacks, GError **error)
{
    (void)callbacks;
    settings *self = data;
    return io_check(fsy_filter(session, &self->job, &self->output.image), error);
}

const command filter_command = {
    .name = "filter",
    .summary = "Make a guide: resize, rotate, blur, edges, grey, match, convolve",
    .usage = "IN [steps] -output OUT",
    .about = "Runs the steps in the order given, on the GPU and in floats. A step may come\n"
             "more than once. With no steps it converts the file.\n"
             "\n"
             "  fragsynth filter photo.jpg -resize 800x -grey -match style.png -output guide.png\n"
             "  fragsynth filter photo.png -conv k.npy -bias b.npy -relu -output features.npy",
    .settings_size = sizeof(settings),
    .groups = (const flag_group[]){{"Steps", step_flags}, {"Files", file_flags}, {0}},
    .most_operands = 1,
    .init = init,
    .clear = clear,
    .plan = plan,
    .prepare = prepare,
    .render = render,
};
