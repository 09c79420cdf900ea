#include "cli/jobs/recipe_command.h"

static void init(void *settings)
{
    recipe_settings_init(settings, FSY_RECIPE_STYLIZE);
}

static const flag flags[] = {
    {"style", "FILE", "A painting of anything, whose brushwork the photo gets", flag_text,
     RECIPE_FIELD(example)},
    {"colours", "photo|painting", "Whose colours the result has []", flag_choice,
     RECIPE_FIELD(recipe.colours)},
    {"colors", "photo|painting", "The same", flag_choice, RECIPE_FIELD(recipe.colours)},
    {"output", "FILE", "The painted photo [output.png]", flag_text, RECIPE_FIELD(output)},
    {0},
};

const command stylize_command = {
    .name = "stylize",
    .summary = "Paint a photo in the manner of an unrelated painting",
    .usage = "IN -style FILE -output FILE",
    .about = "Lays the painting's brushwork along the photo's edges, and keeps every shape in its\n"
             "place. The result can serve as a key for `fragsynth video`.\n"
             "\n"
             "  fragsynth stylize photo.png -style painting.png -output key.png\n"
             "  fragsynth stylize photo.png -style painting.png -colours painting",
    .init = init,
    RECIPE_COMMAND({"The painting", flags}),
};
