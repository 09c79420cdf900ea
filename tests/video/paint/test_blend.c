/* The passes that join the pictures from two keys. */
#include "video/paint/fields.h"

#include <math.h>

static void key_flow_counts_the_flow_only_between_like_pictures(void **state)
{
    float_image earlier = random_floats(SIDE, SIDE, 0, 255), later = blank_floats(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        later.texels[i] = floats_at(earlier, i % SIDE - 2, i / SIDE) + 20;
    pass_fixture pass = {"paint/key_flow",
                         CELLS,
                         CELLS,
                         3,
                         0,
                         {{{"forward", flat((vec4){2})},
                           {"backward", flat((vec4){-2})},
                           {"earlier", earlier},
                           {"later", later}},
                          {{"level_size", {2}}, {"cell_size", {8}}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{4, 0, 1}});
    assert_between(
        probe_pixel(state, with_input(pass, "later", random_floats(SIDE, SIDE, 0, 255)), 1, 1)
            .first[2],
        -EXACT, 0.3);
    pass = with_input(with_input(pass, "earlier", ONES), "later", ONES);
    assert_between(probe_pixel(state, pass, 1, 1).first[2], -EXACT, 0.3);
}

static void the_gap_is_remembered_and_closes_towards_the_key_that_sees(void **state)
{
    pass_fixture pass = {"paint/gap",
                         CELLS,
                         CELLS,
                         4,
                         0,
                         {{{"key_flow", flat_cells((vec4){2, 0, 0.5f})},
                           {"earlier_error", ZEROS},
                           {"later_error", ZEROS},
                           {"motion", ZEROS},
                           {"last", flat_cells((vec4){0, 4})}},
                          {{"fraction", {0.25}}, {"cell_size", {4}}, {"node_size", {1}}}}};
    vec4 gap = probe_pixel(state, pass, 1, 1).first;
    assert_between(gap[0], 3.7, 4);
    assert_texel(gap, gap[0], 0, 0.25f, 0);
    pass = with_input(pass, "key_flow", flat_cells((vec4){0}));
    expect_pixel(state, pass, 1, 1, (twin_output){{0, 0, 0.25f, 0}});
    assert_between(probe_pixel(state, with_input(pass, "motion", TRUSTED), 1, 1).first[1], 2.8, 4);
    gap = probe_pixel(state, with_input(pass, "earlier_error", ONES), 1, 1).first;
    assert_between(gap[2], 0.9, 1);
    assert_between(gap[3], 8, 100);
}

static float choice_constant(const char *name)
{
    return tuned_constant("paint/choose_key.glsl", name);
}

static float lattice(int x, int y)
{
    uint32_t bits = (uint32_t)x | (uint32_t)y << 16;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (float)(bits >> 16) / 32767.5f - 1;
}

static float eased(float t)
{
    return t * t * (3 - 2 * t);
}

static float stagger(float x, float y)
{
    int left = (int)x, top = (int)y;
    vec4 corners[] = {{lattice(left, top)},
                      {lattice(left + 1, top)},
                      {lattice(left, top + 1)},
                      {lattice(left + 1, top + 1)}};
    return choice_constant("STAGGER_OCTAVES") * floats_between((float_image){2, 2, corners},
                                                               eased(x - (float)left),
                                                               eased(y - (float)top))[0];
}

static vec4 at_pixel(float_image coarse, float size, int x, int y)
{
    return floats_between(coarse, ((float)x + 0.5f) / size - 0.5f, ((float)y + 0.5f) / size - 0.5f);
}

static twin_output twin_choose(const twin_arguments *arguments, int x, int y)
{
    float t = twin_uniform(arguments, "fraction"),
          noise_period = twin_uniform(arguments, "noise_period");
    float size = twin_uniform(arguments, "node_size"), fade = twin_uniform(arguments, "fade");
    float balance =
        at_pixel(twin_input(arguments, "gaps"), twin_uniform(arguments, "cell_size"), x, y)[3] +
        log2f(t / (1 - t)) + stagger((float)x / noise_period, (float)y / noise_period);
    vec4 motion = at_pixel(twin_input(arguments, "motion"), size, x, y);
    float choice = floats_between(twin_input(arguments, "last"), (float)x + size * motion[0],
                                  (float)y + size * motion[1])[0];
    if (balance <= -choice_constant("RETURN_OCTAVES"))
        choice = fmaxf(choice - fade, 0);
    else if (balance >= 0 || choice >= choice_constant("STARTED"))
        choice = fminf(choice + fade, 1);
    choice += (1 - motion[2]) * ((float)(balance >= 0) - choice);
    return (twin_output){{fmaxf(choice, twin_uniform(arguments, "least"))}};
}

/* The later key paints pixel (0, 0) better by `octaves`, with its stagger counted in. */
static pass_fixture one_choice(float octaves, float last)
{
    return (pass_fixture){"paint/choose_key",
                          WIDTH,
                          HEIGHT,
                          1,
                          0,
                          {{{"gaps", flat((vec4){0, 0, 0, octaves - stagger(0, 0)})},
                            {"last", row_of(last)},
                            {"motion", TRUSTED}},
                           {{"fraction", {0.5}},
                            {"fade", {0.25}},
                            {"least", {0}},
                            {"noise_period", {4.5}},
                            {"node_size", {2}},
                            {"cell_size", {4}}}}};
}

static void the_choice_fades_to_the_better_key_and_seldom_goes_back(void **state)
{
    expect_pixel(state, one_choice(-0.5f, 0), 0, 0, (twin_output){{0}});
    expect_pixel(state, one_choice(0.5f, 0), 0, 0, (twin_output){{0.25f}});
    expect_pixel(state, one_choice(-0.5f, 0.7f), 0, 0, (twin_output){{0.95f}});
    expect_pixel(state, one_choice(-20, 0.7f), 0, 0, (twin_output){{0.45f}});
    expect_pixel(state, with_input(one_choice(-0.5f, 1), "motion", ZEROS), 0, 0,
                 (twin_output){{0}});
    expect_pixel(state, with_uniform(one_choice(-20, 0), "least", 0.5), 0, 0,
                 (twin_output){{0.5f}});
    float_image motion = random_floats(12, 9, -3, 3);
    for (int i = 0; i < 12 * 9; i++)
        motion.texels[i][2] = (motion.texels[i][2] + 3) / 6;
    pass_fixture random =
        with_input(with_uniform(one_choice(0, 0), "fraction", 0.3), "motion", motion);
    random =
        with_input(with_input(random, "last", noise(0, 0.7f)), "gaps", random_floats(6, 5, -6, 6));
    expect_twin(state, random, twin_choose, FILTERED, 3);
}

static void a_cast_ends_at_an_edge_and_shared_paint_has_none(void **state)
{
    pass_fixture pass = {"paint/cast",
                         CELLS,
                         CELLS,
                         4,
                         4,
                         {{{"earlier", halves((vec4){0.1f, 0, 0, 1}, (vec4){0.9f, 1, 1, 1})},
                           {"later", halves((vec4){0.2f, 0, 0, 1}, (vec4){0.8f, 1, 1, 1})}},
                          {NO_ALPHA, {"cell_size", {4}}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{0.1f}, {0.15f, 0, 0, 1}});
    expect_pixel(state, pass, 2, 1, (twin_output){{-0.1f}, {0.85f, 1, 1, 1}});
    pass = with_input(with_input(pass, "earlier", ZEROS), "later",
                      with_column(ZEROS, 7, (vec4){0.1f}));
    expect_pixel(state, pass, 1, 1, (twin_output){{0}, {0}});
    pass = with_input(with_input(pass, "earlier", flat((vec4){0.4f, 0, 0, 0.5f})), "later",
                      flat((vec4){0.4f, 0, 0, 1}));
    expect_pixel(state, with_uniform(pass, "alpha", 3), 1, 1,
                 (twin_output){{0.2f}, {0.3f, 0, 0, 0.75f}});
}

/* A quarter of the way from the earlier key to the later. */
static pass_fixture blend_of(float_image earlier, float_image later, float choice)
{
    return (pass_fixture){"paint/blend_keys",
                          SIDE,
                          SIDE,
                          4,
                          0,
                          {{{"earlier", earlier, true},
                            {"later", later, true},
                            {"choice", flat((vec4){choice})},
                            {"gaps", flat_cells((vec4){0, 0, 0.25f})},
                            {"casts", flat_cells((vec4){0})},
                            {"colours", flat_cells((vec4){0})}},
                           {NO_ALPHA, {"fraction", {0.25}}, {"cell_size", {4}}}}};
}

static void the_blend_warps_two_lines_into_one_whichever_is_chosen(void **state)
{
    for (int halves = 0; halves <= 2; halves++) {
        pass_fixture pass = blend_of(with_column(ZEROS, 5, (vec4){1}),
                                     with_column(ZEROS, 13, (vec4){1}), 0.5f * (float)halves);
        float_image joined =
            probe_pass(state, with_input(pass, "gaps", flat_cells((vec4){8, 0, 0.25f})),
                       (probe_variant){0})
                .first;
        for (int x = 0; x < SIDE; x++)
            assert_texel(floats_at(joined, x, 4), x == 7);
    }
}

static void the_blend_fades_the_cast_and_leaves_a_shared_colour_alone(void **state)
{
    for (int choice = 0; choice <= 1; choice++) {
        pass_fixture pass =
            blend_of(flat((vec4){0.4f}), halves((vec4){0.6f}, (vec4){0.4f}), (float)choice);
        expect_pixel(state, pass, 7, 4, (twin_output){{choice ? 0.6f : 0.4f}});
        pass = with_input(pass, "casts", flat_cells((vec4){0.2f}));
        expect_pixel(state, pass, 7, 4, (twin_output){{0.45f}});
        expect_pixel(state, pass, 8, 4, (twin_output){{0.4f}});
    }
}

static void the_blend_takes_no_colour_from_clear_paint(void **state)
{
    pass_fixture pass = blend_of(flat((vec4){0.8f, 0, 0, 1}), flat((vec4){0, 1, 1, 0}), 0.5f);
    expect_pixel(state, with_uniform(pass, "alpha", 3), 4, 4, (twin_output){{0.8f, 0, 0, 0.5f}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(key_flow_counts_the_flow_only_between_like_pictures),
        in_both_stages(the_gap_is_remembered_and_closes_towards_the_key_that_sees),
        in_both_stages(the_choice_fades_to_the_better_key_and_seldom_goes_back),
        in_both_stages(a_cast_ends_at_an_edge_and_shared_paint_has_none),
        in_both_stages(the_blend_warps_two_lines_into_one_whichever_is_chosen),
        in_both_stages(the_blend_fades_the_cast_and_leaves_a_shared_colour_alone),
        in_both_stages(the_blend_takes_no_colour_from_clear_paint),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
