#include "cli/jobs/outcome.h"

#include "cli/common/report.h"

#include <jansson.h>
#include <stdio.h>

#define JSON_FORMAT_VERSION 1

static const char *const names[OUTCOME_COUNT] = {"done", "checked", "skipped", "failed",
                                                 "cancelled"};

static outcome outcome_of(const job *job)
{
    if (g_error_matches(job->error, IO_ERROR, FSY_CANCELLED))
        return OUTCOME_CANCELLED;
    if (job->error)
        return OUTCOME_FAILED;
    if (job->skipped)
        return OUTCOME_SKIPPED;
    return job->call.common.run.dry_run ? OUTCOME_CHECKED : OUTCOME_DONE;
}

static const char *first_output(const job *job)
{
    if (job_is_clip(job))
        return job->clip.outputs->len > 0 ? job->clip.outputs->pdata[0] : NULL;
    return job->writings->len > 0 ? ((job_writing *)job->writings->pdata[0])->output->path : NULL;
}

/* File names are bytes, and JSON is Unicode. */
static void set_text(json_t *object, const char *name, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        json_object_set_new(object, name, json_string(valid));
}

static void print_json(const job *job, outcome outcome)
{
    json_t *object = json_object();
    json_object_set_new(object, "version", json_integer(JSON_FORMAT_VERSION));
    if (job->line > 0)
        json_object_set_new(object, "line", json_integer(job->line));
    if (job->frame != NO_FRAME)
        json_object_set_new(object, "frame", json_integer(job->frame));
    set_text(object, "status", names[outcome]);
    set_text(object, "output", first_output(job));
    if (outcome == OUTCOME_DONE)
        json_object_set_new(object, "seconds", json_real(job->seconds));
    if (outcome == OUTCOME_FAILED)
        set_text(object, "error", job->error->message);
    if (job_is_clip(job))
        json_object_update(object, job->clip.facts);
    g_autofree char *line = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    report_progress_end();
    puts(line);
}

static void print_failure(const job *job, const char *batch_name)
{
    g_autoptr(GString) place = g_string_new(NULL);
    if (batch_name && job->line > 0)
        g_string_append_printf(place, "%s: line %d: ", batch_name, job->line);
    if (job->frame != NO_FRAME)
        g_string_append_printf(place, "frame %d: ", job->frame);
    report_error("%s%s", place->str, job->error->message);
}

outcome outcome_report(const job *job, const char *batch_name)
{
    outcome outcome = outcome_of(job);
    if (outcome == OUTCOME_FAILED)
        print_failure(job, batch_name);
    if (outcome == OUTCOME_CANCELLED && job_is_clip(job) && !batch_name)
        report_note("%s", job->error->message);
    if (job->call.common.run.json)
        print_json(job, outcome);
    else if (outcome == OUTCOME_DONE && !job_is_clip(job) && running_as_ebsynth())
        printf("result was written to %s\n", first_output(job));
    fflush(stdout);
    return outcome;
}

void outcome_summarise(const int counts[OUTCOME_COUNT], const char *batch_name)
{
    int total = 0;
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < OUTCOME_COUNT; i++) {
        total += counts[i];
        if (counts[i] > 0)
            g_string_append_printf(line, "%s%d %s", line->len > 0 ? ", " : "", counts[i], names[i]);
    }
    if (batch_name && total == 0)
        report_note("%s: no jobs to run", batch_name);
    else if (batch_name || total != 1 || counts[OUTCOME_DONE] + counts[OUTCOME_FAILED] == 0)
        report_note("%s", line->len > 0 ? line->str : "no jobs");
}
