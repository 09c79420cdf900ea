/* Frames, rate and time left: a bar on a terminal, and a line now and then in a log. */
#ifndef CLI_CLIP_PROGRESS_H
#define CLI_CLIP_PROGRESS_H

#include "cli/dispatch/clip_job.h"
#include "fragsynth.h"

/* A step is one frame in one direction: between two keys a frame takes two. */
typedef struct progress {
    double seconds_before; /* of the earlier renders of a chain */
    gint64 frame_count, step_count;
    gint64 frames_done, steps_done;
    gint64 frames_kept; /* by -resume, and not counted above */
    gint64 start_time, line_time;
    float most_unexplained;               /* of the frames written */
    int neediest_frame;                   /* the first that has it */
    gint64 scratch_bytes;                 /* of the longest backward run, roughly */
    const char *output, *neediest_output; /* of the task at work, and of that frame */
    int output_count;
} progress;

void progress_start(progress *progress);
void progress_count_frame(progress *progress, const fsy_frame *frame);
void progress_show(progress *progress);

/* Says, once, that -resume builds on the work of an earlier revision of the method. */
void note_changed_method(void);

/* Sums up a run that succeeded. */
void progress_finish(const progress *progress);

/* Names the frame that most needs a key, if one does. */
void progress_advise(const progress *progress);

/* Leaves the counts for -json, after any run. A dry run gives the frames that it would write. */
void progress_report(const progress *progress, bool is_dry_run, clip_job *job);

#endif
