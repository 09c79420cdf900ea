/* What a job costs in a batch, beside a warm library call and its file work; and peak memory at
 * two lengths of batch. */
#define _DEFAULT_SOURCE /* for wait4() */

#include "cli/support/cli.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TIMED_JOBS 100
#define MANY_JOBS 1000
#define SMALL_SIDE 64
#define CALLS 15

typedef struct scene {
    fsy_image style, source, target;
} scene;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* Each frame has a file of its own, so that none is spared its decoding. */
static void write_scene(const scene *scene, int frames)
{
    cli_write_image("style.png", scene->style);
    cli_write_image("source.png", scene->source);
    for (int i = 0; i < frames; i++) {
        g_autofree char *name = g_strdup_printf("target%d.png", i);
        cli_write_image(name, scene->target);
    }
}

/* Gives the wall time of the whole process, and its peak memory in MB. */
static double run_batch(int jobs, double *megabytes)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int i = 0; i < jobs; i++)
        g_string_append_printf(
            lines, "-style style.png -guide source.png target%d.png -output %d-%d.png\n", i, jobs,
            i);
    cli_write_file("jobs", lines->str, -1);
    char *words[] = {(char *)cli_program(), "batch", "jobs", "-quiet", NULL};
    gint64 start = g_get_monotonic_time();
    GPid child;
    int status;
    struct rusage usage;
    assert_true(
        g_spawn_async(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL));
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    assert_int_equal(status, 0);
    *megabytes = (double)usage.ru_maxrss / 1024;
    return seconds_since(start);
}

static void time_parts(const scene *scene, double *call, double *files)
{
    fsy_guide guide = {.source = scene->source, .target = scene->target, .weight = 1};
    fsy_job job = fsy_default_job();
    job.style = scene->style;
    job.guides = &guide;
    job.guide_count = 1;
    fsy_result result = fsy_default_result();
    fsy_session *session;
    assert_int_equal(fsy_open(NULL, &session), FSY_OK);
    assert_int_equal(fsy_synthesize(session, &job, NULL, &result), FSY_OK);

    gint64 start = g_get_monotonic_time();
    for (int i = 0; i < CALLS; i++)
        assert_int_equal(fsy_synthesize(session, &job, NULL, &result), FSY_OK);
    *call = seconds_since(start) / CALLS;

    start = g_get_monotonic_time();
    for (int i = 0; i < CALLS; i++) {
        cli_read_image("target0.png");
        cli_write_image("result.png", result.image);
        unlink("result.png");
    }
    *files = seconds_since(start) / CALLS;
    fsy_image_free(&result.image);
    fsy_close(session);
}

static void compare_time(void)
{
    const scene islands = {cli_read_image(cli_source_path("data/islands/style.png")),
                           cli_read_image(cli_source_path("data/islands/source_zones.png")),
                           cli_read_image(cli_source_path("data/islands/target_zones.png"))};
    write_scene(&islands, TIMED_JOBS);
    double call, files, megabytes;
    time_parts(&islands, &call, &files);
    double job = run_batch(TIMED_JOBS, &megabytes) / TIMED_JOBS;
    printf("Batch of %d jobs on data/islands: %.1f ms a job, start-up included\n"
           "  warm call %.1f ms, file work %.1f ms: a job costs %.2f times the larger\n",
           TIMED_JOBS, 1e3 * job, 1e3 * call, 1e3 * files, job / MAX(call, files));
}

static void compare_memory(void)
{
    fsy_image noise = cli_noise(SMALL_SIDE, SMALL_SIDE, 3, FSY_U8, 1);
    write_scene(&(scene){noise, noise, cli_noise(SMALL_SIDE, SMALL_SIDE, 3, FSY_U8, 2)}, MANY_JOBS);
    double few, many;
    run_batch(1, &few); /* fills the program cache, since compiling has a peak of its own */
    run_batch(TIMED_JOBS, &few);
    run_batch(MANY_JOBS, &many);
    printf("Peak memory at %dx%d: %.1f MB for %d jobs, %.1f MB for %d\n", SMALL_SIDE, SMALL_SIDE,
           few, TIMED_JOBS, many, MANY_JOBS);
}

int main(void)
{
    if (cli_set_up(NULL) != 0)
        return 1;
    compare_memory(); /* first, since a child's peak starts from the size of this process */
    compare_time();
    return cli_tear_down(NULL);
}
