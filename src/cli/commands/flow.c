#include "fragsynth/flow.h"
#include "cli/dispatch/command.h"
#include "io/image/formats/exr/exr.h"

typedef struct flow_settings {
    job_input first, second;
    job_output forward, backward, occlusion;
    fsy_flow_params params;
} flow_settings;

#define FIELD(name) offsetof(flow_settings, name)

static const flag flags[] = {
    {"output", "FILE.flo", "Where each pixel of FIRST went, in pixels right and down", flag_text,
     FIELD(forward)},
    {"backward", "FILE.flo", "The same from SECOND to FIRST", flag_text, FIELD(backward)},
    {"occlusion", "FILE", "A picture that is white where SECOND hides a pixel of FIRST", flag_text,
     FIELD(occlusion)},
    {"preset", FSY_PRESET_NAMES, "Trades time for accuracy [default]", flag_choice,
     FIELD(params.preset)},
    {0},
};

static void init(void *settings)
{
    ((flow_settings *)settings)->params = fsy_default_flow_params();
}

static bool plan_motion(job *job, job_output *output, GError **error)
{
    const io_format *named = output->path ? io_named_format(output->path) : NULL;
    output->format = named == &io_exr ? &io_exr_motion : &io_flo;
    job_write(job, output);
    return !named || named == &io_exr ||
           io_fail(error, "%s: motion is not a picture; give a .flo file, or .exr", output->path);
}

static bool plan(void *settings, char **operands, job *job, GError **error)
{
    flow_settings *self = settings;
    if (g_strv_length(operands) != 2)
        return io_fail(error, "give two frames, as in: flow a.png b.png -output ab.flo");
    if (!self->forward.path && !self->backward.path && !self->occlusion.path)
        return io_fail(error, "no -output: give a .flo file");
    self->first.path = operands[0];
    self->second.path = operands[1];
    job_read(job, &self->first, JOB_STORED_CHANNELS);
    job_read(job, &self->second, JOB_STORED_CHANNELS);
    if (!plan_motion(job, &self->forward, error) || !plan_motion(job, &self->backward, error))
        return false;
    job_write(job, &self->occlusion);
    return true;
}

static bool prepare(void *settings, GError **error)
{
    flow_settings *self = settings;
    io_tags_take_place(&self->occlusion.tags, &self->first.tags);
    return job_check_same_size(&self->first, &self->second, error) &&
           job_match_lights(&self->first, &self->second, &self->params.light, error);
}

static fsy_image *if_wanted(job_output *output)
{
    return output->path ? &output->image : NULL;
}

static bool render(void *settings, fsy_session *session,
                   G_GNUC_UNUSED const fsy_callbacks *callbacks, GError **error)
{
    flow_settings *self = settings;
    fsy_flow_result result = fsy_default_flow_result();
    result.forward = if_wanted(&self->forward);
    result.backward = if_wanted(&self->backward);
    result.occlusion = if_wanted(&self->occlusion);
    return io_check(
        fsy_flow(session, &self->first.image, &self->second.image, &self->params, &result), error);
}

const command flow_command = {
    .name = "flow",
    .summary = "Measure the motion between two frames",
    .usage = "FIRST SECOND -output FILE.flo [flags]",
    .about = "Dense optical flow, in Middlebury's format. With -preset fast it is the flow that\n"
             "the video command uses by default.\n"
             "\n"
             "  fragsynth flow a.png b.png -output ab.flo\n"
             "  fragsynth flow a.png b.png -backward ba.flo -occlusion hidden.png",
    .settings_size = sizeof(flow_settings),
    .groups = (const flag_group[]){{"Flow", flags}, {0}},
    .most_operands = 2,
    .init = init,
    .plan = plan,
    .prepare = prepare,
    .render = render,
};
