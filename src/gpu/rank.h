/* Which of several devices to try first. */
#ifndef GPU_RANK_H
#define GPU_RANK_H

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

/* Fills `order` with the indices of `ranks`, best first. Equals keep their order. */
void rank_order(const device_rank *ranks, int count, int *order);

#endif
