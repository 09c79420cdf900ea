#include "cli/jobs/recipe_command.h"

static void init(void *settings)
{
    recipe_settings_init(settings, FSY_RECIPE_UPSCALE);
}

static const flag flags[] = {
    {"example", "FILE", "A sharp picture of a similar subject, at the result's scale", flag_text,
     RECIPE_FIELD(example)},
    {"factor", "N", "How many times larger each side becomes []", flag_int,
     RECIPE_FIELD(recipe.factor), 2, FSY_MAX_UPSCALE_FACTOR},
    {"output", "FILE", "The enlarged picture [output.png]", flag_text, RECIPE_FIELD(output)},
    {0},
};

const command upscale_command = {
    .name = "upscale",
    .summary = "Enlarge a picture, with the fine detail of a sharp example",
    .usage = "IN -example FILE -factor N -output FILE",
    .about = "Enlarges the picture and adds the detail that the example has in places that look\n"
             "alike. That detail is plausible, not recovered: it was never in the input.\n"
             "\n"
             "  fragsynth upscale small.png -example sharp.png -factor 4 -output large.png",
    .init = init,
    RECIPE_COMMAND({"Upscaling", flags}),
};
