#include "cli/clip/earlier.h"

#include "cli/clip/input/check_inputs.h"
#include "cli/clip/input/grades.h"
#include "cli/clip/input/open_inputs.h"
#include "io/base/path.h"
#include "io/base/system.h"
#include "io/movie/layout.h"

static bool is_read_otherwise(const clip_inputs *clip, movie_reading reading)
{
    for (input_id id = 0; id < INPUT_COUNT; id++) {
        const footage *footage = clip->inputs[id].footage;
        if (!footage || !footage_movie(footage))
            continue;
        movie_format format = *footage_movie(footage);
        if (layout_revert(&format, reading))
            return true;
    }
    return false;
}

/* The whole check is made again, since -match-colours brings the footage into a key's fingerprint.
 */
static frame_fingerprints *find_fingerprints(const task *task, movie_reading reading)
{
    const clip_inputs *clip = task->clip;
    clip_request request = task->request;
    const footage *keys = clip->inputs[INPUT_KEYS].footage;
    g_autoptr(sequence) no_keys = sequence_new();
    g_autofree char *folder = path_existing_folder(task_scratch_folder(task));
    request.reading = reading;
    request.keys = keys ? (sequence *)footage_files(keys) : no_keys; /* its own may be gone */
    request.cuts.listed = clip->cuts;
    g_autoptr(GError) error = NULL;
    g_autoptr(clip_inputs) again = inputs_open(&request, folder, &error);
    bool is_alike = again && again->needed.first == clip->needed.first &&
                    again->needed.last == clip->needed.last;
    return is_alike && check_inputs(again, &request, &error) &&
                   (!request.matches_colours || match_colours(again, &error))
               ? g_steal_pointer(&again->fingerprints)
               : NULL;
}

bool earlier_view(task *task, movie_reading reading, clip_inputs *view)
{
    *view = *task->clip;
    if (reading == MOVIE_READ_AS_NOW)
        return true;
    earlier_fingerprints *earlier = &task->earlier[reading];
    if (!earlier->were_sought && is_read_otherwise(task->clip, reading))
        earlier->frames = find_fingerprints(task, reading);
    earlier->were_sought = true;
    view->fingerprints = earlier->frames;
    return view->fingerprints != NULL;
}

bool earlier_frames_may_exist(const task *task, const fsy_stretch *stretch)
{
    const watch *watch = task->request.watch;
    for (int frame = stretch->first_wanted; frame <= stretch->last_wanted; frame++) {
        g_autofree char *path = task_output_path(task, frame);
        if (!task->is_done[frame - task->clip->wanted.first] &&
            system_modified_at(path) < (watch ? watch->start_time : G_MAXINT64))
            return true;
    }
    return false;
}
