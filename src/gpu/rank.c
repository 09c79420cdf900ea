#include "gpu/rank.h"

#include <stdbool.h>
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

void rank_order(const device_rank *ranks, int count, int *order)
{
    for (device_rank rank = 0; rank < RANK_COUNT; rank++)
        for (int i = 0; i < count; i++)
            if (ranks[i] == rank)
                *order++ = i;
}
