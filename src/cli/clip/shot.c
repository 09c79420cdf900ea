#include "cli/clip/shot.h"

#include "cli/clip/check_outputs.h"
#include "cli/clip/doubtful.h"
#include "cli/clip/input/check_inputs.h"
#include "cli/clip/interim.h"
#include "cli/clip/run.h"
#include "cli/clip/steps.h"
#include "cli/clip/work.h"
#include "cli/common/report.h"
#include "io/frames/pattern.h"

enum { KEY_SET_COUNT = FSY_KEYS_FIXES + 1 };

typedef struct shot {
    const clip_request *given;
    sequence *keys[KEY_SET_COUNT];
    int layer_count, count;
    fsy_planned_render plans[FSY_MAX_RENDERS];
} shot;

/* One run of all the renders, for the given range or for one stretch of a shard. */
typedef struct chain {
    const shot *shot;
    clip_request requests[FSY_MAX_RENDERS];
    GPtrArray *strings, *cuts; /* that the requests borrow */
    char *folder;
} chain;

static bool list_keys(shot *self, sequence *mattes, GError **error)
{
    self->layer_count = 1;
    for (int set = 0; set < KEY_SET_COUNT; set++) {
        sequence *ready = set == 0 ? self->given->keys : set == FSY_KEYS_MATTES ? mattes : NULL;
        self->keys[set] = ready ? sequence_share(ready) : sequence_new();
        if (!ready && !clip_list_keys(self->given, set, self->keys[set], error))
            return false;
        if (set < FSY_MAX_LAYERS && self->keys[set]->files->len > 0)
            self->layer_count = set + 1;
    }
    fsy_input_check check = {self->given->method, self->given->params, .is_traced = true};
    return mattes || check_drawn_keys(self->keys[FSY_KEYS_MATTES], &check, NULL, error);
}

static const char *keep(chain *self, char *text)
{
    g_ptr_array_add(self->strings, text);
    return text;
}

/* Of a render that another follows. Fixes come last. */
static char *name_render(const shot *shot, const fsy_planned_render *plan)
{
    if (plan->keys == FSY_KEYS_MATTES)
        return g_strdup("the traced mattes");
    return shot->layer_count > 1 ? g_strdup_printf("layer %d", plan->keys + 1)
                                 : g_strdup("the paint");
}

/* Each of several layers gets a folder of its own, where the one layer's files would be. */
static char *layer_path(const char *path, int layer)
{
    g_autofree char *own = g_strdup_printf("layer%d", layer + 1);
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    bool is_pattern = !G_IS_DIR_SEPARATOR(path[strlen(path) - 1]) && pattern_has_number(name);
    return is_pattern ? g_build_filename(folder, own, name, NULL)
                      : g_build_filename(path, own, NULL);
}

static void keep_own_files(chain *self, const fsy_planned_render *plan, clip_request *request)
{
    uint32_t inputs = fsy_method_info(plan->method, &plan->params).inputs;
    for (input_id id = 0; id < INPUT_COUNT; id++)
        if (!(inputs & FSY_INPUT_BIT(input_kinds[id].serves)))
            input_set_path(request, id, NULL);
    request->guide_count *= request->guides[0] != NULL;
    for (int pass = 0; pass < FSY_MAX_PASSES; pass++)
        if (!(plan->params.passes & FSY_PASS_BIT(pass)))
            request->pass_paths[pass] = NULL;
    const char **layer = &request->pass_paths[FSY_PASS_LAYER];
    if (*layer && self->shot->layer_count > 1)
        *layer = keep(self, layer_path(*layer, plan->keys));
}

static clip_request request_for(chain *self, int index)
{
    const shot *shot = self->shot;
    const fsy_planned_render *plan = &shot->plans[index];
    clip_request request = *shot->given;
    request.method = plan->method;
    request.params = plan->params;
    request.keys = shot->keys[plan->keys];
    request.stops = plan->stops < 0 ? NULL : shot->keys[plan->stops];
    request.masks_are_traced = index > 0 && plan->previous_as == FSY_INPUT_MASK;
    request.cutout &= plan->keys == 0;
    request.matches_colours &= plan->keys < FSY_MAX_LAYERS;
    if (plan->keys == FSY_KEYS_MATTES)
        request.size = SIZE_OF_FRAMES;
    keep_own_files(self, plan, &request);
    if (index < shot->count - 1) {
        request.interim_name = keep(self, name_render(shot, plan));
        request.encoding = (movie_encoding){0};
        request.motion_only = false;
    }
    return request;
}

/* The frames that a render reads: those that it needs, within the shots that it wants. */
static range frames_read(const clip_inputs *clip)
{
    range shots = {true, clip->needed.first, clip->needed.last};
    for (guint i = 0; i < clip->cuts->len; i++) {
        int cut = g_array_index(clip->cuts, int, i);
        if (cut <= clip->wanted.first)
            shots.first = cut;
        else if (cut > clip->wanted.last)
            shots.last = MIN(shots.last, cut - 1);
    }
    return shots;
}

/* Checks a render before the one that it follows has run, so that a bad key or output is not first
 * met after that. It finds which frames that one must make. */
static bool look_ahead(chain *self, int index, GError **error)
{
    clip_request *request = &self->requests[index], *before = request - 1;
    g_autoptr(GPtrArray) tasks = one_task(request, error);
    if (!tasks || !check_outputs(tasks, error))
        return false;
    const task *task = tasks->pdata[0];
    clip_job *job = self->shot->given->job;
    if (!request->interim_name) {
        job->skipped = job->run->skip_existing && task_outputs_exist(task);
        self->folder = interim_folder_name(request, &task->destination, task->clip->wanted);
    }
    GArray *cuts = g_array_copy(task->clip->cuts);
    g_ptr_array_add(self->cuts, cuts);
    request->cuts = (cut_choice){.given = true, .listed = cuts};
    if (request->range.given)
        before->range = request->shots = frames_read(task->clip);
    else
        before->cuts = request->cuts;
    return job->run->skip_existing || check_old_frames(tasks, error);
}

static bool plan_chain(chain *self, range wanted, GError **error)
{
    for (int i = 0; i < self->shot->count; i++) {
        self->requests[i] = request_for(self, i);
        self->requests[i].range = self->requests[i].pass_range = wanted;
        self->requests[i].shard = (shard){0};
    }
    for (int i = self->shot->count - 1; i > 0 && !self->shot->given->job->skipped; i--) {
        if (self->requests[i].motion_only) {
            self->folder = interim_folder_name(&self->requests[i], NULL, wanted);
            self->requests[i - 1].range = (range){0};
        } else if (!look_ahead(self, i, error)) {
            return false;
        }
        self->requests[i - 1].output = keep(self, interim_pattern(self->folder, i - 1));
    }
    return true;
}

static bool run_interim(chain *self, int index, device *device, GError **error)
{
    clip_request *request = &self->requests[index];
    g_autoptr(GArray) doubtful = request->doubtful = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GPtrArray) tasks = one_task(request, error);
    if (tasks && !request->dry_run)
        report_note("first making %s", request->interim_name);
    if (!tasks || !run_clip_tasks(request, tasks, device, error))
        return false;
    doubtful_note(doubtful, "matte");
    const destination *made = &((const task *)tasks->pdata[0])->destination;
    input_id id = input_for(&(fsy_request){self->shot->plans[index + 1].previous_as});
    /* Without those results a dry run cannot tell which frames of the next are finished. */
    request[1].resume &= !request->dry_run;
    if (!request->dry_run)
        input_set_path(request + 1, id,
                       keep(self, g_build_filename(made->folder, made->pattern, NULL)));
    return true;
}

static bool run_renders(chain *self, device *device, GError **error)
{
    const clip_request *given = self->shot->given;
    g_autoptr(folder_lock) lock =
        given->dry_run ? NULL : interim_folder_take(self->folder, given, error);
    bool fine = lock || given->dry_run;
    gint64 start = g_get_monotonic_time();
    for (int i = 0; fine && i < self->shot->count - 1; i++)
        fine = run_interim(self, i, device, error);
    clip_request *last = &self->requests[self->shot->count - 1];
    last->seconds_before = (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND;
    fine = fine && run_clip(last, device, error);
    if (lock)
        interim_folder_leave(self->folder, g_steal_pointer(&lock), given, fine);
    return fine;
}

static bool run_chain(const shot *shot, range wanted, device *device, GError **error)
{
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) cuts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    chain self = {shot, .strings = strings, .cuts = cuts};
    bool fine = plan_chain(&self, wanted, error) &&
                (shot->given->job->skipped || run_renders(&self, device, error));
    g_free(self.folder);
    return fine;
}

/* The stretches of the last render that fall to this shard. */
static GArray *deal_stretches(const shot *shot, GError **error)
{
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    clip_request last = request_for(&(chain){shot, .strings = strings}, shot->count - 1);
    g_autoptr(GPtrArray) tasks = one_task(&last, error);
    if (!tasks)
        return NULL;
    deal_shard(tasks);
    return g_array_ref(((const task *)tasks->pdata[0])->stretches);
}

static bool run_shard(const shot *shot, device *device, GError **error)
{
    static const char *const SUMMED[] = {"frames", "kept"};
    clip_job *job = shot->given->job;
    json_int_t sums[G_N_ELEMENTS(SUMMED)] = {0};
    g_autoptr(GArray) stretches = deal_stretches(shot, error);
    bool are_all_skipped = stretches && stretches->len > 0;
    for (guint i = 0; stretches && i < stretches->len; i++) {
        job->skipped = false;
        if (!run_chain(shot, g_array_index(stretches, planned_stretch, i).missing, device, error))
            return false;
        are_all_skipped &= job->skipped;
        for (size_t s = 0; !job->skipped && s < G_N_ELEMENTS(SUMMED); s++)
            sums[s] += json_integer_value(json_object_get(job->facts, SUMMED[s]));
    }
    job->skipped = are_all_skipped;
    for (size_t s = 0; s < G_N_ELEMENTS(SUMMED); s++)
        json_object_set_new(job->facts, SUMMED[s], json_integer(sums[s]));
    return stretches != NULL;
}

static bool run_planned(shot *self, device *device, GError **error)
{
    const clip_request *given = self->given;
    fsy_shot wish = {given->method, given->params, self->layer_count,
                     self->keys[FSY_KEYS_MATTES]->files->len > 0,
                     self->keys[FSY_KEYS_FIXES]->files->len > 0};
    if (!io_check(fsy_plan_renders(&wish, self->plans, &self->count), error))
        return false;
    /* Only the motion around a hole depends on masks. */
    bool needs_masks = fsy_method_info(given->method, NULL).masks_are_holes;
    if (self->count == 1 || (given->motion_only && !needs_masks))
        return run_clip(given, device, error);
    if (!given->dry_run)
        device_open_early(device);
    if (given->shard.count > 1 && !given->motion_only)
        return run_shard(self, device, error);
    return run_chain(self, given->range, device, error);
}

bool run_shot(const clip_request *request, sequence *mattes, device *device, GError **error)
{
    shot self = {request};
    bool fine = list_keys(&self, mattes, error) && run_planned(&self, device, error);
    for (int set = 0; set < KEY_SET_COUNT; set++)
        g_clear_pointer(&self.keys[set], sequence_free);
    return fine;
}
