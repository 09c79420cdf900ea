#include "cli/jobs/recipe_command.h"

static void init(void *settings)
{
    recipe_settings_init(settings, FSY_RECIPE_TEXTURE);
}

static const flag flags[] = {
    {"size", "WxH", "The size of the result", flag_size, RECIPE_FIELD(size)},
    {"tile", NULL, "Makes the result wrap around, so that copies of it join without a seam",
     flag_switch, RECIPE_FIELD(recipe.tile)},
    {"source-mask", "FILE", "White where the sample must not be used", flag_text,
     RECIPE_FIELD(mask)},
    {"output", "FILE", "The grown texture [output.png]", flag_text, RECIPE_FIELD(output)},
    {0},
};

const command texture_command = {
    .name = "texture",
    .summary = "Grow a sample of a texture to any size",
    .usage = "SAMPLE -size WxH [-tile] -output FILE",
    .about = "Makes more of a texture, without repeating the sample as a whole. An evenly lit\n"
             "sample that is many times wider than its largest feature works best.\n"
             "\n"
             "  fragsynth texture gravel.png -size 1024x1024 -tile -output ground.png",
    .init = init,
    RECIPE_COMMAND({"Texture", flags}, RECIPE_COPIES),
};
