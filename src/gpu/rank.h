/* Which of several devices to try first. */
#ifndef GPU_RANK_H
#define GPU_RANK_H

#include "fragsynth.h"

#define MAX_DEVICES 64

/* Best first. */
typedef enum device_rank {
    RANK_NVIDIA,
    RANK_DISCRETE,
    RANK_UNKNOWN,
    RANK_INTEGRATED,
    RANK_SOFTWARE,
    RANK_COUNT,
} device_rank;

/* From where Linux lists it, as in /sys/devices/pci0000:00/0000:00:02.0. */
device_rank rank_by_bus(const char *sysfs_path);

/* In the system's own order, in which each has its place. Users number them best first. */
typedef struct device_list {
    device_rank ranks[MAX_DEVICES];
    int count;
    bool is_withheld[MAX_DEVICES]; /* given to another job, so used only if asked for by number */
    bool (*open)(void *user, int place); /* false if it gives no context */
    void *user;
    const char *none_found; /* the message */
} device_list;

/* Tries those that the options allow, best first. `number` gets the user's for the one opened. */
fsy_status open_best_device(const device_list *list, const fsy_options *options, int *number);

#endif
