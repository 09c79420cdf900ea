/* The driver's own passes, on cases worked out by hand. */
#include "support/pass_fixture.h"

static void a_resized_flow_is_in_the_new_pixels(void **state)
{
    pass_fixture pass = {"clip/resize_flow",
                         8,
                         3,
                         2,
                         0,
                         {{{"flow", flat_floats(4, 1, (vec4){1.5f, -1})}}, {{"size", {8, 3}}}}};
    expect_pixel(state, pass, 5, 1, (twin_output){{3, -3}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_resized_flow_is_in_the_new_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
