#include "support/motion_table.h"

#include <stdlib.h>
#include <string.h>

struct motion_table motion_table;

static int place_of(uint64_t key)
{
    int place = 0;
    while (place < motion_table.count && motion_table.keys[place] != key)
        place++;
    return place;
}

bool motion_table_find(void *user, uint64_t key, fsy_blob *blob)
{
    (void)user;
    *blob = motion_table.blobs[place_of(key)];
    return true;
}

bool motion_table_keep(void *user, uint64_t key, fsy_blob blob)
{
    (void)user;
    int place = place_of(key);
    assert_true(place + 1 < MOTION_TABLE_ROOM);
    void *copy = realloc((void *)motion_table.blobs[place].bytes, blob.size);
    motion_table.blobs[place] = (fsy_blob){memcpy(copy, blob.bytes, blob.size), blob.size};
    motion_table.keys[place] = key;
    motion_table.count += place == motion_table.count;
    motion_table.kept++;
    return true;
}

void motion_table_empty(void)
{
    while (motion_table.count > 0)
        free((void *)motion_table.blobs[--motion_table.count].bytes);
    memset(&motion_table, 0, sizeof motion_table);
}
