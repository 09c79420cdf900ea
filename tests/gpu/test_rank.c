#include "base/maths.h"
#include "gpu/rank.h"
#include "support/device.h"

#define PCI "/sys/devices/pci0000:00/"
#define INTEL_INSIDE PCI "0000:00:02.0"
#define RYZEN_INSIDE PCI "0000:00:08.1/0000:05:00.0"
#define RADEON_CARD PCI "0000:00:01.1/0000:01:00.0/0000:02:00.0/0000:03:00.0"
#define OLD_RADEON_CARD PCI "0000:00:1c.0/0000:01:00.0"
#define ARC_CARD PCI "0000:00:06.0/0000:01:00.0/0000:02:01.0/0000:03:00.0"

static void a_card_comes_before_the_processors_graphics(void **state)
{
    (void)state;
    static const char *const inside[] = {INTEL_INSIDE, RYZEN_INSIDE, PCI "0000:00:01.0",
                                         "/sys/devices/platform/fb000000.gpu"};
    static const char *const cards[] = {RADEON_CARD, OLD_RADEON_CARD, ARC_CARD,
                                        PCI "0000:00:0e.0/pci10000:e0/10000:e0:06.0/10000:e1:00.0"};
    for (int i = 0; i < COUNT_OF(inside); i++) {
        for (int j = 0; j < COUNT_OF(cards); j++) {
            const device_rank ranks[] = {RANK_SOFTWARE, rank_by_bus(inside[i]),
                                         rank_by_bus(cards[j])};
            int order[COUNT_OF(ranks)];
            rank_order(ranks, COUNT_OF(ranks), order);
            assert_memory_equal(order, ((const int[]){2, 1, 0}), sizeof order);
        }
    }
}

static void equal_devices_keep_their_order(void **state)
{
    (void)state;
    const device_rank ranks[] = {RANK_DISCRETE, RANK_INTEGRATED, RANK_NVIDIA,
                                 RANK_UNKNOWN,  RANK_DISCRETE,   RANK_NVIDIA};
    int order[COUNT_OF(ranks)];
    rank_order(ranks, COUNT_OF(ranks), order);
    assert_memory_equal(order, ((const int[]){2, 5, 0, 4, 3, 1}), sizeof order);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_comes_before_the_processors_graphics),
        cmocka_unit_test(equal_devices_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
