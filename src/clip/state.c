#include "clip/state.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

/* The digits are the format's version. The texels follow the header, in host byte order. */
static const char MAGIC[8] = "FSYVID01";

typedef struct header {
    char magic[sizeof MAGIC];
    uint64_t job;
    int64_t step;
    uint64_t checksum; /* of the step and the texels */
} header;

static uint64_t checksum(int64_t step, const char *bytes, size_t size)
{
    return hash_words(HASH_START + (uint64_t)step, bytes, size);
}

void clip_state_add(clip_state *state, clip_texture row)
{
    if (state->count == CLIP_MAX_TEXTURES)
        gpu_fail(state->gpu, FSY_GPU_ERROR, "the video's state has no room for the %s", row.label);
    else
        state->rows[state->count++] = row;
    *row.texture = gpu_acquire(state->gpu, row.label, row.width ? row.width : state->width,
                               row.height ? row.height : state->height, row.format);
}

void clip_state_spool(clip_state *state, gpu_texture **texture, gpu_texture **later)
{
    for (int i = 0; i < state->count; i++)
        if (state->rows[i].texture == texture)
            state->rows[i].later = later;
}

bool clip_state_holds(const clip_state *state, const gpu_texture *texture)
{
    for (int i = 0; i < state->count; i++)
        if (*state->rows[i].texture == texture)
            return true;
    return false;
}

void clip_state_release(clip_state *state)
{
    while (state->count > 0) {
        const clip_texture *row = &state->rows[--state->count];
        gpu_release(state->gpu, row->texture);
        if (row->later)
            gpu_release(state->gpu, row->later);
    }
}

static bool is_saved(const clip_texture *row, clip_blob_kind kind)
{
    return kind == CLIP_CHECKPOINT ? row->is_carried : row->later != NULL;
}

/* So that a spooled frame is not taken for a checkpoint. */
static uint64_t job_of(clip_blob_kind kind, uint64_t job)
{
    return kind == CLIP_SPOOLED ? hash_string(job, "spool") : job;
}

clip_saving clip_begin_saving(const clip_state *state, clip_blob_kind kind, uint64_t job, int step)
{
    clip_saving saving = {.job = job_of(kind, job), .step = step};
    for (const clip_texture *row = state->rows; row < state->rows + state->count; row++) {
        if (is_saved(row, kind)) {
            saving.reads[saving.count] = gpu_begin_read(state->gpu, *row->texture);
            saving.sizes[saving.count++] = gpu_texture_bytes(*row->texture);
        }
    }
    return saving;
}

fsy_blob clip_end_saving(gpu *gpu, clip_saving *saving)
{
    header head = {.job = saving->job, .step = saving->step};
    size_t size = sizeof head, at = sizeof head;
    for (int i = 0; i < saving->count; i++)
        size += saving->sizes[i];
    char *bytes = malloc(size);
    if (!bytes)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for %zu bytes of video state", size);
    for (int i = 0; i < saving->count; at += saving->sizes[i++])
        if (saving->reads[i])
            gpu_end_read(gpu, saving->reads[i], bytes ? bytes + at : NULL);
    saving->count = 0;
    if (!bytes || gpu_status(gpu) != FSY_OK) {
        free(bytes);
        return (fsy_blob){0};
    }
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    head.checksum = checksum(head.step, bytes + sizeof head, size - sizeof head);
    memcpy(bytes, &head, sizeof head);
    return (fsy_blob){bytes, size};
}

static const char *find_damage(fsy_blob blob, clip_blob_kind kind, header *head)
{
    if (!blob.bytes || blob.size < sizeof *head)
        return "is cut short";
    memcpy(head, blob.bytes, sizeof *head);
    if (memcmp(head->magic, MAGIC, sizeof MAGIC) != 0)
        return "is not in a format that this release knows";
    const char *texels = (const char *)blob.bytes + sizeof *head;
    int least = kind == CLIP_SPOOLED ? INT32_MIN : 0; /* there it is the number of a frame */
    if (head->checksum != checksum(head->step, texels, blob.size - sizeof *head) ||
        head->step < least || head->step > INT32_MAX)
        return "is damaged";
    return NULL;
}

clip_blob_facts clip_check_blob(gpu *gpu, fsy_blob blob, clip_blob_kind kind, const uint64_t *jobs,
                                int job_count)
{
    header head = {0};
    const char *fault = find_damage(blob, kind, &head);
    for (int age = 0; !fault && age < job_count; age++)
        if (head.job == job_of(kind, jobs[age]))
            return (clip_blob_facts){(int)head.step, age};
    gpu_fail(gpu, FSY_BAD_ARGUMENT, "%s %s",
             kind == CLIP_SPOOLED ? "a spooled frame" : "the checkpoint",
             fault ? fault : "comes from other keys or settings, or a later release");
    return (clip_blob_facts){0};
}

void clip_restore(clip_state *state, fsy_blob blob, clip_blob_kind kind, int age)
{
    gpu *gpu = state->gpu;
    size_t at = sizeof(header);
    for (const clip_texture *row = state->rows; row < state->rows + state->count; row++) {
        if (!is_saved(row, kind) || (row->revisions > 0 && age >= row->revisions))
            continue;
        const gpu_texture *shape = *row->texture;
        if (kind == CLIP_SPOOLED && !*row->later)
            *row->later = gpu_acquire_like(gpu, "later", shape, shape->format);
        if (at + gpu_texture_bytes(shape) > blob.size)
            gpu_fail(gpu, FSY_BAD_ARGUMENT, "the stored video state is cut short");
        if (gpu_status(gpu) != FSY_OK)
            return;
        gpu_write(gpu, kind == CLIP_SPOOLED ? *row->later : *row->texture,
                  (const char *)blob.bytes + at);
        at += gpu_texture_bytes(shape);
    }
}
