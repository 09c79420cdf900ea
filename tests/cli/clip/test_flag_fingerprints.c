/* Whatever flag is added to a finished render, -resume keeps only frames that it leaves alone. */
#include "cli/support/clip_flags.h"

#include <string.h>

/* These render nothing, never end, or say which files are read or written. */
static const char NOT_COMPARED[] =
    "-dry-run -motion-only -extract -watch -frames -output -codec -quality -range -shard";

/* Frames from another stage or device are as good, so a farm may mix them. */
static const char OF_THE_DEVICE[] = "-stage -device -backend";

static int count_kept(const char *line)
{
    const char *kept = strstr(cli_ok("%s -resume -dry-run -json", line).out, "\"kept\":");
    assert_non_null(kept);
    return (int)g_ascii_strtoll(kept + strlen("\"kept\":"), NULL, 10);
}

/* EXR files show the flags for light too. */
static char *render_without(const char *job, const char *needs)
{
    clip_flags_enter_new_folder();
    char *line = g_strjoin(" ", job, "-output out/%d.exr", needs, NULL);
    cli_ok("%s", line);
    assert_int_equal(count_kept(line), CLIP_FLAGS_FRAMES);
    return line;
}

static void try_flags_that_need(const char *job, const GArray *trials, const char *needs)
{
    g_autofree char *plain = render_without(job, needs);
    for (guint i = 0; i < trials->len; i++) {
        const flag_trial *trial = &g_array_index(trials, flag_trial, i);
        if (g_strcmp0(trial->needs, needs) != 0 || clip_flags_among(trial->name, NOT_COMPARED) ||
            clip_flags_among(trial->name, OF_THE_DEVICE))
            continue;
        g_autofree char *line = g_strjoin(" ", plain, trial->words, NULL);
        int kept = count_kept(line);
        if (kept == 0)
            continue;
        g_autofree char *fresh = g_strdup_printf("fresh%u", i);
        cli_ok("%s -output %s/%%d.exr", line, fresh);
        if (clip_flags_count_twins(fresh, "out") < kept)
            fail_msg("%s changes frames that -resume keeps: %s", trial->words, line);
    }
}

static void try_job(const char *job, const char *const *needs)
{
    g_autoptr(GArray) trials = clip_flags_list(job, true);
    try_flags_that_need(job, trials, NULL);
    for (; needs && *needs; needs++)
        try_flags_that_need(job, trials, *needs);
}

static void of_video(G_GNUC_UNUSED void **state)
{
    clip_flags_write_scene();
    try_job(clip_flags_jobs[0],
            (const char *[]){"-guide ../scene/light", "-masks ../scene/masks", NULL});
}

static void of_the_other_commands(G_GNUC_UNUSED void **state)
{
    clip_flags_write_scene();
    /* A dry run traces no masks, so it cannot tell what `remove -keys` would keep. */
    for (const char *const *job = clip_flags_jobs + 1; *job; job++)
        if (!g_str_has_prefix(*job, "keys") && !g_pattern_match_simple("remove * -keys *", *job))
            try_job(*job, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cli_test(of_video), cli_test(of_the_other_commands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
