#include "gpu/rank.h"

#include "base/status.h"

#include <string.h>

#define AMD_INTERNAL_BRIDGE ":00:08.1/" /* behind which Ryzen processors have their graphics */

/* As in 0000:00:02.0, though the first number may be longer. */
static bool is_pci_address(const char *part, size_t length)
{
    return length >= strlen("0000:00:02.0") && strspn(part, "0123456789abcdef:.") == length &&
           part[length - 2] == '.';
}

/* A card sits behind a bridge. Intel's integrated graphics and older AMD's are on the root bus. */
device_rank rank_by_bus(const char *sysfs_path)
{
    int hops = 0;
    for (const char *part = sysfs_path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        hops += is_pci_address(part, length);
        part += length;
    }
    bool is_inside = hops < 2 || (hops == 2 && strstr(sysfs_path, AMD_INTERNAL_BRIDGE));
    return is_inside ? RANK_INTEGRATED : RANK_DISCRETE;
}

/* Equals keep their order. */
static void sort_places(const device_list *list, int *places)
{
    for (device_rank rank = 0; rank < RANK_COUNT; rank++)
        for (int i = 0; i < list->count; i++)
            if (list->ranks[i] == rank)
                *places++ = i;
}

fsy_status open_best_device(const device_list *list, const fsy_options *options, int *number)
{
    int places[MAX_DEVICES] = {0};
    sort_places(list, places);
    if (options->device != FSY_ANY_DEVICE && list->count > 0) {
        *number = options->device;
        if (*number < 0 || *number >= list->count)
            return status_fail(FSY_BAD_ARGUMENT, "there is no device %d; the devices are 0 to %d",
                               *number, list->count - 1);
        if (!list->open(list->user, places[*number]))
            return status_fail(FSY_NO_DEVICE, "device %d gives no OpenGL 3.3 core context",
                               *number);
        return FSY_OK;
    }
    bool software = options->preference == FSY_PREFER_SOFTWARE;
    for (int attempt = 0; attempt < 2; attempt++, software = !software)
        for (*number = 0; *number < list->count; ++*number)
            if ((list->ranks[places[*number]] == RANK_SOFTWARE) == software &&
                !list->is_withheld[places[*number]] && list->open(list->user, places[*number]))
                return FSY_OK;
    for (int i = 0; i < list->count; i++)
        if (list->is_withheld[i])
            return status_fail(FSY_NO_DEVICE, "CUDA_VISIBLE_DEVICES leaves no usable device; "
                                              "correct it, or choose a device by its number");
    return status_fail(FSY_NO_DEVICE, "%s", list->none_found);
}
