/* One sequence to make: the flags ask for one, and a project for one an interval. */
#ifndef CLI_CLIP_TASK_H
#define CLI_CLIP_TASK_H

#include "cli/clip/output/movie_writer.h"
#include "cli/clip/passes.h"
#include "cli/clip/plan.h"
#include "cli/clip/progress.h"
#include "cli/clip/watch/watch.h"

/* See earlier_view(). */
typedef struct earlier_fingerprints {
    bool were_sought;
    frame_fingerprints *frames; /* for each needed frame, or NULL */
} earlier_fingerprints;

typedef struct task {
    clip_request request; /* its keys and list of cuts may be gone after task_new() */
    const char *project;  /* the file that asked for it, or NULL */
    char *confine_to;     /* the real folder that results must stay in, or NULL */
    destination destination;
    pass_outputs passes;
    overwrite_rule *rule; /* from check_outputs() */
    clip_inputs *clip;
    fsy_image shape; /* of the results, without pixels */
    GArray *stretches;
    uint64_t *fingerprints;     /* for each wanted frame */
    bool *is_done;              /* likewise: written, or found up to date by -resume */
    movie_writer *movie_writer; /* for a movie */
    earlier_fingerprints earlier[MOVIE_READING_COUNT];
} task;

/* Checks every input and plans the stretches. Nothing is written. */
task *task_new(const clip_request *request, GError **error);
void task_free(void *task);

void task_print_plan(const task *task);

/* Makes the folder, and for a movie starts the encoder. */
bool task_open_output(task *task, GError **error);

static inline planned_stretch *task_stretch(const task *task, guint index)
{
    return &g_array_index(task->stretches, planned_stretch, index);
}

/* For g_free(). */
char *task_output_path(const task *task, int frame);

/* See scratch_owner(). */
uint32_t task_scratch_owner(const task *task, int frame);

/* What the user knows its results as. */
static inline const char *task_name(const task *task)
{
    return task->request.interim_name ? task->request.interim_name : task->request.output;
}

static inline const char *task_scratch_folder(const task *task)
{
    return task->request.scratch ? task->request.scratch : task->destination.folder;
}

#endif
