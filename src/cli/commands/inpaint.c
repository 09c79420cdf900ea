#include "cli/jobs/recipe_command.h"

static void init(void *settings)
{
    recipe_settings_init(settings, FSY_RECIPE_INPAINT);
}

static const flag flags[] = {
    {"mask", "FILE", "White where the picture is to be filled [where it is transparent]", flag_text,
     RECIPE_FIELD(mask)},
    {"output", "FILE", "The filled picture [output.png]", flag_text, RECIPE_FIELD(output)},
    {0},
};

const command inpaint_command = {
    .name = "inpaint",
    .summary = "Fill a hole from the picture around it",
    .usage = "IN -mask FILE -output FILE",
    .about = "Fills the hole with patches from around it. All other pixels stay exactly as\n"
             "they are. Let the mask cover an object's soft edge and its shadow too.\n"
             "\n"
             "  fragsynth inpaint photo.png -mask person.png -output empty.png",
    .init = init,
    RECIPE_COMMAND({"Files", flags}, RECIPE_COPIES),
};
