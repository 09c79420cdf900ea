/* What the inpaint, texture, upscale and stylize commands share. */
#ifndef CLI_JOBS_RECIPE_COMMAND_H
#define CLI_JOBS_RECIPE_COMMAND_H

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

extern const flag recipe_copy_flags[];

// clang-format off
#define RECIPE_COPIES {"Copies", recipe_copy_flags, RECIPE_FIELD(recipe)}

/* The fields of a command that recipes share, given its own groups of flags. */
#define RECIPE_COMMAND(...) \
    .groups = (const flag_group[]){ \
        __VA_ARGS__, {"Synthesis", synthesis_flags, RECIPE_FIELD(params)}, {0}}, \
    .settings_size = sizeof(recipe_settings), .most_operands = 1, \
    .plan = recipe_plan, .prepare = recipe_prepare, .render = recipe_render
// clang-format on

void recipe_settings_init(recipe_settings *settings, fsy_recipe_kind kind);

/* The steps of an image command, over recipe_settings. */
bool recipe_plan(void *settings, char **operands, job *job, GError **error);
bool recipe_prepare(void *settings, GError **error);
bool recipe_render(void *settings, fsy_session *session, const fsy_callbacks *callbacks,
                   GError **error);

#endif
