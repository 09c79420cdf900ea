#include "clip/state.h"

#include "base/text.h"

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

/* Eight bytes at a time, since a GPU makes frames faster than hash_bytes() reads them. */
static uint64_t checksum(int64_t step, const char *bytes, size_t size)
{
    uint64_t sum = HASH_START + (uint64_t)step, word;
    size_t whole = size - size % sizeof word;
    for (size_t at = 0; at < whole; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        sum = (sum ^ word) * 0x9e3779b97f4a7c15u;
        sum ^= sum >> 32;
    }
    return hash_bytes(sum, bytes + whole, size - whole);
}

parcel parcel_begin(gpu *gpu, uint64_t job, int step, parcel_contents contents)
{
    parcel pending = {.job = job, .step = step};
    for (int i = 0; i < PARCEL_MAX_TEXTURES && contents.textures[i]; i++) {
        pending.reads[i] = gpu_begin_read(gpu, contents.textures[i]);
        pending.sizes[i] = gpu_texture_bytes(contents.textures[i]);
    }
    return pending;
}

void *parcel_end(gpu *gpu, parcel *pending, size_t *size)
{
    header head = {.job = pending->job, .step = pending->step};
    *size = sizeof head;
    for (int i = 0; i < PARCEL_MAX_TEXTURES; i++)
        *size += pending->sizes[i];
    char *bytes = malloc(*size);
    if (!bytes)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for %zu bytes of video state", *size);

    size_t at = sizeof head;
    for (int i = 0; i < PARCEL_MAX_TEXTURES; at += pending->sizes[i++])
        if (pending->reads[i])
            gpu_end_read(gpu, pending->reads[i], bytes ? bytes + at : NULL);
    *pending = (parcel){0};
    if (!bytes || gpu_status(gpu) != FSY_OK) {
        free(bytes);
        return NULL;
    }
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    head.checksum = checksum(head.step, bytes + sizeof head, *size - sizeof head);
    memcpy(bytes, &head, sizeof head);
    return bytes;
}

static const char *find_fault(fsy_blob blob, uint64_t job, header *head)
{
    if (!blob.bytes || blob.size < sizeof *head)
        return "is cut short";
    memcpy(head, blob.bytes, sizeof *head);
    if (memcmp(head->magic, MAGIC, sizeof MAGIC) != 0)
        return "is not in this release's format";
    if (head->job != job)
        return "comes from other keys or settings, or another release";
    const char *texels = (const char *)blob.bytes + sizeof *head;
    if (head->checksum != checksum(head->step, texels, blob.size - sizeof *head) ||
        head->step < 0 || head->step > INT32_MAX)
        return "is damaged";
    return NULL;
}

int parcel_check(gpu *gpu, fsy_blob blob, uint64_t job, const char *name)
{
    header head = {0};
    const char *fault = find_fault(blob, job, &head);
    if (fault)
        gpu_fail(gpu, FSY_BAD_ARGUMENT, "%s %s", name, fault);
    return fault ? -1 : (int)head.step;
}

void parcel_unpack(gpu *gpu, fsy_blob blob, parcel_contents contents)
{
    size_t at = sizeof(header);
    for (int i = 0; i < PARCEL_MAX_TEXTURES && contents.textures[i]; i++) {
        size_t size = gpu_texture_bytes(contents.textures[i]);
        if (at + size > blob.size)
            gpu_fail(gpu, FSY_BAD_ARGUMENT, "the stored video state is cut short");
        if (gpu_status(gpu) != FSY_OK)
            return;
        gpu_write(gpu, contents.textures[i], (const char *)blob.bytes + at);
        at += size;
    }
}
