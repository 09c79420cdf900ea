/* What the inpaint, texture and upscale commands share. */
#ifndef CLI_BATCH_RECIPE_COMMAND_H
#define CLI_BATCH_RECIPE_COMMAND_H

#include "cli/common/synthesis_flags.h"
#include "cli/dispatch/command.h"

typedef struct recipe_settings {
    job_input input, mask, example;
    job_output output;
    size2 size;
    fsy_recipe recipe;
    fsy_params params;
} recipe_settings;

#define RECIPE_FIELD(field) offsetof(recipe_settings, field)

/* -rotations and -mirror. */
extern const flag recipe_copy_flags[];

void recipe_settings_init(recipe_settings *settings, fsy_recipe_kind kind);

/* The steps of an image command, over recipe_settings. */
bool recipe_plan(void *settings, char **operands, job *job, GError **error);
bool recipe_prepare(void *settings, GError **error);
bool recipe_render(void *settings, fsy_session *session, const fsy_callbacks *callbacks,
                   GError **error);

#endif
