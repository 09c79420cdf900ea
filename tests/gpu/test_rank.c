#include "base/maths.h"
#include "gpu/rank.h"
#include "support/device.h"

#define PCI "/sys/devices/pci0000:00/"
#define INTEL_INSIDE PCI "0000:00:02.0"
#define RYZEN_INSIDE PCI "0000:00:08.1/0000:05:00.0"
#define RADEON_CARD PCI "0000:00:01.1/0000:01:00.0/0000:02:00.0/0000:03:00.0"
#define OLD_RADEON_CARD PCI "0000:00:1c.0/0000:01:00.0"
#define ARC_CARD PCI "0000:00:06.0/0000:01:00.0/0000:02:01.0/0000:03:00.0"

typedef struct attempts {
    int places[MAX_DEVICES], count;
} attempts;

static bool refuse(void *user, int place)
{
    attempts *made = user;
    made->places[made->count++] = place;
    return false;
}

static void assert_tried_in_order(device_list list, const int *places)
{
    attempts made = {0};
    list.open = refuse;
    list.user = &made;
    list.none_found = "none at all";
    fsy_options options = fsy_default_options();
    int number;
    assert_fails(open_best_device(&list, &options, &number), FSY_NO_DEVICE, "none at all");
    assert_int_equal(made.count, list.count);
    assert_memory_equal(made.places, places, (size_t)list.count * sizeof *places);
}

static void a_card_comes_before_the_processors_graphics(void **state)
{
    (void)state;
    static const char *const inside[] = {INTEL_INSIDE, RYZEN_INSIDE, PCI "0000:00:01.0",
                                         "/sys/devices/platform/fb000000.gpu"};
    static const char *const cards[] = {RADEON_CARD, OLD_RADEON_CARD, ARC_CARD,
                                        PCI "0000:00:0e.0/pci10000:e0/10000:e0:06.0/10000:e1:00.0"};
    for (int i = 0; i < COUNT_OF(inside); i++) {
        for (int j = 0; j < COUNT_OF(cards); j++) {
            device_list list = {{RANK_SOFTWARE, rank_by_bus(inside[i]), rank_by_bus(cards[j])}, 3};
            assert_tried_in_order(list, (const int[]){2, 1, 0});
        }
    }
}

static void equal_devices_keep_their_order(void **state)
{
    (void)state;
    device_list list = {
        {RANK_DISCRETE, RANK_INTEGRATED, RANK_NVIDIA, RANK_UNKNOWN, RANK_DISCRETE, RANK_NVIDIA}, 6};
    assert_tried_in_order(list, (const int[]){2, 5, 0, 4, 3, 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_comes_before_the_processors_graphics),
        cmocka_unit_test(equal_devices_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
