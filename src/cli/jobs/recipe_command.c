#include "cli/jobs/recipe_command.h"

const flag recipe_copy_flags[] = {COPY_FLAGS(fsy_recipe), {0}};

void recipe_settings_init(recipe_settings *settings, fsy_recipe_kind kind)
{
    settings->output.path = "output.png";
    settings->recipe = fsy_default_recipe(kind);
    settings->params = fsy_default_recipe_params(kind);
}

bool recipe_plan(void *data, char **operands, job *job, GError **error)
{
    recipe_settings *settings = data;
    if (settings->recipe.kind == FSY_RECIPE_TEXTURE && settings->size.width == 0)
        return io_fail(error, "no size: give the result's with -size WxH");
    if (settings->recipe.kind == FSY_RECIPE_UPSCALE && !settings->example.path)
        return io_fail(error, "no example: give a sharp picture with -example FILE");
    if (settings->recipe.kind == FSY_RECIPE_STYLIZE && !settings->example.path)
        return io_fail(error, "no painting: give one with -style FILE");
    if (!operands[0])
        return io_fail(error, "no input: name the picture after the command");
    settings->input.path = operands[0];
    job_read(job, &settings->input, JOB_STORED_CHANNELS);
    job_read(job, &settings->mask, JOB_USED_CHANNELS);
    job_read(job, &settings->example, JOB_STORED_CHANNELS);
    job_write(job, &settings->output);
    return true;
}

static bool match_example(recipe_settings *settings, GError **error)
{
    job_input *example = &settings->example, *input = &settings->input;
    if (!example->light.is_picture || !input->light.is_picture)
        return true;
    /* A painting keeps its own channels, and may give a grey photo its colours. */
    bool is_painting = settings->recipe.kind == FSY_RECIPE_STYLIZE;
    if (settings->recipe.colours == FSY_COLOURS_PAINTING &&
        !job_set_channels(input, fsy_channels_for_both(input->image.channels, 3), error))
        return false;
    return job_match_colours(example, input, error) &&
           (example->image.depth != FSY_F32 || job_set_light(example, input->light, error)) &&
           (is_painting || job_set_channels(example, input->image.channels, error));
}

bool recipe_prepare(void *data, GError **error)
{
    recipe_settings *settings = data;
    if (!job_check_same_size(&settings->mask, &settings->input, error) ||
        !job_take_as_mask(&settings->mask, error) || !match_example(settings, error))
        return false;
    settings->output.tags = io_tags_copy(&settings->input.tags);
    if (settings->recipe.kind == FSY_RECIPE_TEXTURE)
        io_tags_drop_original(&settings->output.tags);
    fsy_recipe *recipe = &settings->recipe;
    settings->output.light = settings->input.light;
    recipe->light = settings->input.light.bits;
    recipe->input = settings->input.image;
    recipe->mask = settings->mask.image;
    recipe->example = settings->example.image;
    recipe->width = settings->size.width;
    recipe->height = settings->size.height;
    if (io_check(fsy_check_recipe(recipe, &settings->params), error))
        return true;
    g_prefix_error(error, "%s: ", settings->input.path);
    return false;
}

bool recipe_render(void *data, fsy_session *session, const fsy_callbacks *callbacks, GError **error)
{
    recipe_settings *settings = data;
    settings->params.callbacks = *callbacks;
    return io_check(
        fsy_run_recipe(session, &settings->recipe, &settings->params, &settings->output.image),
        error);
}
