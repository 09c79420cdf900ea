/* Every pair of flags of every clip command works, or is refused by name. The pairs that work are
 * packed into a few command lines: a covering array, built greedily from a seed. */
#include "cli/dispatch/command.h"
#include "cli/support/clip_flags.h"

#include <gio/gio.h>
#include <signal.h>
#include <string.h>

#define SEED 1
#define MOST_TRIALS 128
#define PATIENCE (120 * G_TIME_SPAN_SECOND)

/* Each makes most other flags idle, so its line counts only for its own pairs. */
static const char MODES[] = "-dry-run -motion-only -extract -over";

/* These change nothing in the frames that are written. */
static const char NEUTRAL[] = "-watch -resume -checkpoint -motion -scratch -shard -range "
                              "-json -quiet -profile -dump -gl-debug -overwrite";

/* A command, one trial's name or all its words, and the names of the flags that do not go with it.
 */
static const struct refusal {
    const char *command, *first, *others;
} REFUSALS[] = {
    {"", "-watch", "-dry-run -motion-only -extract"},
    {"", "-motion-only", "-flow -backflow"},
    {"", "-output out.mkv", "-shard"},
    {"video", "-over", "-masks -guide -flow -backflow -motion-only -camera"},
    {"video", "-over", "-match-colours -match-colors"},
    {"video", "-over", "-subject -layer -fixes -background -hold -unkeyed"},
    {"video", "-masks", "-no-masks -subject -layer"},
    {"video", "-subject", "-layer"},
    {"video", "-size", "-cutout"},
    {"video", "-extract", "-key -layer -output"},
};

typedef struct line {
    bool has[MOST_TRIALS];
} line;

typedef struct covering {
    const char *job;
    const flag_trial *trials;
    int count;
    bool is_covered[MOST_TRIALS][MOST_TRIALS];
} covering;

static line with(const covering *self, line line, int trial)
{
    line.has[trial] = true;
    for (int i = 0; self->trials[trial].needs && i < self->count; i++)
        line.has[i] |= g_str_equal(self->trials[i].words, self->trials[trial].needs);
    return line;
}

static bool has_any(const covering *self, const line *line, const char *names)
{
    for (int i = 0; i < self->count; i++)
        if (line->has[i] && clip_flags_among(self->trials[i].name, names))
            return true;
    return false;
}

static bool has_words(const covering *self, const line *line, const char *words)
{
    for (int i = 0; i < self->count; i++)
        if (line->has[i] &&
            (g_str_equal(self->trials[i].name, words) || g_str_equal(self->trials[i].words, words)))
            return true;
    return false;
}

static bool has_a_flag_twice(const covering *self, const line *line)
{
    for (int i = 1; i < self->count; i++) /* the trials of a flag are neighbours */
        if (line->has[i - 1] && line->has[i] && self->trials[i - 1].name == self->trials[i].name)
            return true;
    return false;
}

static bool is_refused(const covering *self, const line *line)
{
    for (const struct refusal *at = REFUSALS; at < REFUSALS + G_N_ELEMENTS(REFUSALS); at++)
        if (g_str_has_prefix(self->job, at->command) && has_words(self, line, at->first) &&
            has_any(self, line, at->others))
            return true;
    return g_str_has_prefix(self->job, "keys") && has_words(self, line, "-output out.mkv");
}

/* A quiet watch does not say when its round is done, so that line is not compared. */
static bool is_quiet_watch(const covering *self, const line *line)
{
    return has_any(self, line, "-quiet") && has_any(self, line, "-watch");
}

static bool counts_for(const covering *self, const line *whole, int a, int b)
{
    line pair = with(self, with(self, (line){0}, a), b);
    for (int i = 0; i < self->count; i++)
        if (whole->has[i] && !pair.has[i] && clip_flags_among(self->trials[i].name, MODES))
            return false;
    return true;
}

/* A flag comes after the one that it needs. */
static char *spell(const covering *self, const line *line, const char *left_out)
{
    GString *text = g_string_new(has_any(self, line, "-extract") ? "video" : self->job);
    if (!has_any(self, line, "-extract -output"))
        g_string_append(text, " -output out");
    for (int needs = 0; needs < 2; needs++)
        for (int i = 0; i < self->count; i++)
            if (line->has[i] && (self->trials[i].needs != NULL) == needs &&
                !clip_flags_among(self->trials[i].name, left_out))
                g_string_append_printf(text, " %s", self->trials[i].words);
    return g_string_free(text, FALSE);
}

static bool has_results(void)
{
    g_autoptr(GDir) dir = g_dir_open("out", 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            return true;
    return cli_exists("out.mkv");
}

/* Ends it as Ctrl+C does, once it waits for a key. */
static void watch_one_round(const char *words, bool is_quiet)
{
    g_autofree char *spaced = g_strconcat("fragsynth ", words, NULL);
    g_auto(GStrv) arguments = g_strsplit(spaced, " ", -1);
    g_free(arguments[0]);
    arguments[0] = g_strdup(cli_program());
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_set_stderr_file_path(launcher, "said");
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, NULL);
    gint64 end = g_get_monotonic_time() + PATIENCE;
    bool is_done = false;
    while (!is_done && g_subprocess_get_identifier(process) && g_get_monotonic_time() < end) {
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
        is_done =
            is_quiet ? has_results() : strstr(cli_read_file("said", NULL), "watching") != NULL;
    }
    g_subprocess_send_signal(process, SIGINT);
    assert_true(g_subprocess_wait(process, NULL, NULL));
    bool was_stopped =
        g_subprocess_get_if_signaled(process) && g_subprocess_get_term_sig(process) == SIGINT;
    if (!is_done || !(g_subprocess_get_successful(process) || (is_quiet && was_stopped)))
        fail_msg("fragsynth %s\nended with %#x:\n%s", words, g_subprocess_get_status(process),
                 cli_read_file("said", NULL));
}

static void expect_refusal(const covering *self, const line *line)
{
    g_autofree char *words = spell(self, line, "");
    const char *said = cli_fails("error", "%s", words).err;
    for (int i = 0; i < self->count; i++)
        if (line->has[i] && strstr(strstr(said, "error"), self->trials[i].name))
            return;
    if (!strstr(said, "out.mkv"))
        fail_msg("fragsynth %s\nis refused without naming a flag:\n%s", words, said);
}

static void expect_results(const covering *self, const line *line)
{
    g_autofree char *words = spell(self, line, "");
    clip_flags_enter_new_folder();
    if (has_any(self, line, "-watch"))
        watch_one_round(words, has_any(self, line, "-quiet"));
    else
        cli_ok("%s", words);
    bool is_dry = has_any(self, line, "-dry-run");
    bool fills_cache = has_any(self, line, "-motion-only") && !has_any(self, line, "-extract");
    if (has_results() == (is_dry || fills_cache) ||
        (fills_cache && (cli_count_files("motion") > 0) == is_dry))
        fail_msg("fragsynth %s\nwrote too much or too little", words);
    if (!cli_exists("out") || has_any(self, line, "-extract") || is_quiet_watch(self, line) ||
        g_str_has_prefix(self->job, "keys"))
        return;
    g_autofree char *plain = spell(self, line, NEUTRAL);
    assert_int_equal(rename("out", "all"), 0);
    cli_ok("%s", plain);
    if (clip_flags_count_twins("all", "out") != cli_count_files("all"))
        fail_msg("fragsynth %s\ngives other frames than\nfragsynth %s", words, plain);
}

static bool covers_more(const covering *self, const line *whole, int trial)
{
    for (int i = 0; i < self->count; i++)
        if (i != trial && whole->has[i] && !self->is_covered[i][trial] &&
            counts_for(self, whole, i, trial))
            return true;
    return false;
}

static line fill_line(const covering *self, line start, GRand *random)
{
    if (is_quiet_watch(self, &start))
        return start;
    for (int tries = 0; tries < 4 * self->count; tries++) {
        int trial = g_rand_int_range(random, 0, self->count);
        line added = with(self, (line){0}, trial), longer = with(self, start, trial);
        if (!start.has[trial] && !has_any(self, &added, MODES) &&
            !has_a_flag_twice(self, &longer) && !is_refused(self, &longer) &&
            !is_quiet_watch(self, &longer) && covers_more(self, &longer, trial))
            start = longer;
    }
    return start;
}

static void try_pair(covering *self, int a, int b, GRand *random)
{
    line pair = with(self, with(self, (line){0}, a), b);
    if (self->is_covered[a][b] || has_a_flag_twice(self, &pair))
        return;
    if (is_refused(self, &pair)) {
        expect_refusal(self, &pair);
        return;
    }
    line whole = fill_line(self, pair, random);
    expect_results(self, &whole);
    for (int i = 0; i < self->count; i++)
        for (int k = 0; whole.has[i] && k < self->count; k++)
            self->is_covered[i][k] |= whole.has[k] && counts_for(self, &whole, i, k);
}

static void every_pair_works_or_is_refused(void **state)
{
    const char *job = *state, *seed = g_getenv("FRAGSYNTH_TEST_SEED");
    clip_flags_write_scene();
    g_autoptr(GRand) random =
        g_rand_new_with_seed(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : SEED);
    g_autoptr(GArray) trials = clip_flags_list(job, false);
    assert_in_range(trials->len, 2, MOST_TRIALS);
    g_autofree covering *self = g_new0(covering, 1);
    *self = (covering){job, &g_array_index(trials, flag_trial, 0), (int)trials->len};
    for (int a = 0; a < self->count; a++)
        for (int b = a + 1; b < self->count; b++)
            try_pair(self, a, b, random);
}

static void every_clip_command_has_a_job(G_GNUC_UNUSED void **state)
{
    for (const command *const *command = commands; *command; command++) {
        const char *const *job = clip_flags_jobs;
        while (*job && !g_str_has_prefix(*job, (*command)->name))
            job++;
        assert_int_equal(*job != NULL, (*command)->describe != NULL);
    }
}

/* An argument such as 'roto*' picks cases by name. */
int main(int count, char **arguments)
{
    struct CMUnitTest tests[1 + CLIP_FLAGS_JOBS] = {cmocka_unit_test(every_clip_command_has_a_job)};
    for (int i = 0; i < CLIP_FLAGS_JOBS; i++) {
        g_autofree char *name = g_strdelimit(g_strdup(clip_flags_jobs[i]), " ", '_');
        tests[1 + i] = (struct CMUnitTest)cli_test(every_pair_works_or_is_refused);
        tests[1 + i].name = g_intern_string(name);
        tests[1 + i].initial_state = (void *)clip_flags_jobs[i];
    }
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
