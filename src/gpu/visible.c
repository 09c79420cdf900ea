#include "gpu/visible.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define WHOLE_GPU "GPU-"
#define PART_OF_GPU "MIG-"
#define PREFIX_LENGTH 4

static bool starts_with(const char *entry, const char *prefix)
{
    return strncmp(entry, prefix, PREFIX_LENGTH) == 0;
}

/* For CUDA the list ends at the first entry that is none of these, such as -1. */
static bool is_entry(const char *entry)
{
    return isdigit((unsigned char)*entry) || starts_with(entry, WHOLE_GPU) ||
           starts_with(entry, PART_OF_GPU);
}

static const char *first_entry(const char *list)
{
    return list + strspn(list, " ");
}

static const char *next_entry(const char *entry)
{
    entry += strcspn(entry, ",");
    return first_entry(*entry ? entry + 1 : entry);
}

/* A UUID may be cut short. */
static bool has_uuid(const cuda_gpu *gpu, const char *text)
{
    int digits = 0;
    for (; digits < 2 * UUID_BYTES && (*text == '-' || isxdigit((unsigned char)*text)); text++) {
        if (*text == '-')
            continue;
        int half = gpu->uuid[digits / 2] >> (digits % 2 ? 0 : 4) & 15;
        if (tolower((unsigned char)*text) != "0123456789abcdef"[half])
            return false;
        digits++;
    }
    return digits > 0;
}

/* The driver takes its numbers from CUDA, which has applied the list already: the GPUs in it count
 * from 0, and the others have no number. If more have one than the list names, it was not applied.
 * If none has, CUDA is missing, and the driver's order stands in, as it follows the bus like
 * Slurm's. */
bool gpu_is_visible(const char *visible, const cuda_gpu *gpus, int count, int index)
{
    const cuda_gpu *gpu = &gpus[index];
    int entries = 0, numbered = 0;
    for (const char *entry = first_entry(visible); is_entry(entry); entry = next_entry(entry))
        entries++;
    for (int i = 0; i < count; i++)
        numbered += gpus[i].number >= 0;
    if (numbered > 0 && numbered <= entries)
        return gpu->number >= 0;
    for (const char *entry = first_entry(visible); is_entry(entry); entry = next_entry(entry)) {
        if (isdigit((unsigned char)*entry)) {
            if (strtol(entry, NULL, 10) == (numbered > 0 ? gpu->number : index))
                return true;
        } else if (!starts_with(entry, WHOLE_GPU) || !gpu->has_uuid ||
                   has_uuid(gpu, entry + PREFIX_LENGTH)) {
            return true; /* also where nothing tells the GPUs apart */
        }
    }
    return false;
}
