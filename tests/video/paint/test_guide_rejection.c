/* The passes that say where tracked paint may stand. */
#include "track/register.h"
#include "video/paint/fields.h"

/* A node of tracked background, far from any subject. */
static pass_fixture rejecting(void)
{
    return (pass_fixture){"paint/guide_rejection",
                          SIDE,
                          SIDE,
                          4,
                          0,
                          {{{"offsets", TRUSTED},
                            {"widened", TRUSTED},
                            {"layers", ZEROS},
                            {"silhouette", flat((vec4){1.2f})},
                            {"key_silhouette", flat((vec4){1.2f})},
                            {"mask_weight", ONES},
                            {"rim", ZEROS},
                            {"signature", ZEROS},
                            {"key_signature", ZEROS},
                            {"gradients", ZEROS}},
                           {{"slack", {0.1}}, {"has_user_guides", {0}}}}};
}

static vec4 verdicts(void **state, pass_fixture pass)
{
    return probe_pixel(state, pass, 5, 5).first;
}

static void rejection_lets_tracked_background_stand_unless_it_is_the_subjects(void **state)
{
    pass_fixture pass = rejecting();
    assert_texel(verdicts(state, pass), 1, 0, 0, 1);
    assert_texel(verdicts(state, with_input(pass, "rim", flat((vec4){0.05f}))), 0, 0, 0, 1);
    assert_texel(verdicts(state, with_input(pass, "offsets", flat((vec4){40}))), 0, 0, 0, 1);
    pass = with_input(pass, "offsets", ZEROS);
    assert_texel(verdicts(state, pass), 0, 1, 0, 0);
    assert_texel(verdicts(state, with_input(pass, "layers", flat((vec4){0.5f}))), 0, 0, 0, 0);
}

static void rejection_counts_background_as_hidden_where_something_passes_in_front(void **state)
{
    pass_fixture pass = with_input(rejecting(), "offsets", ZEROS);
    assert_texel(verdicts(state, with_input(pass, "layers", ONES)), 0, 0, 0, 1);
}

static void rejection_gives_way_to_the_guides_of_the_user(void **state)
{
    assert_texel(verdicts(state, with_input(rejecting(), "key_signature", flat((vec4){255}))), 0, 0,
                 0, 0);
    pass_fixture guided = with_uniform(rejecting(), "has_user_guides", 1);
    assert_texel(verdicts(state, guided), 0, 0, 0, 0);
    assert_texel(verdicts(state, with_input(guided, "gradients", ONES)), 1, 0, 0, 1);
}

static pass_fixture rejecting_at(float here, float in_key)
{
    return with_input(with_input(rejecting(), "silhouette", flat((vec4){here})), "key_silhouette",
                      flat((vec4){in_key}));
}

static void rejection_keeps_paint_at_its_distance_from_the_outline(void **state)
{
    assert_texel(verdicts(state, rejecting_at(-0.2f, -0.25f)), 1, 0, 0, 1);
    assert_texel(verdicts(state, rejecting_at(-0.1f, -0.9f)), 0, 0, 0, 0);
    assert_texel(verdicts(state, with_input(rejecting_at(-0.1f, -0.9f), "mask_weight", ZEROS)), 1,
                 0, 0, 1);
    assert_texel(verdicts(state, with_input(rejecting_at(0.5f, 0.5f), "rim", ONES)), 1, 0, 0, 1);
    assert_texel(verdicts(state, rejecting_at(0.5f, 0.5f)), 0, 0, 1, 1);
}

static twin_output twin_pool(const twin_arguments *arguments, int x, int y)
{
    vec4 sum = {0};
    for (int i = 0; i < 64; i++)
        sum += floats_at(twin_input(arguments, "values"), 4 * x - 2 + i % 8, 4 * y - 2 + i / 8);
    return (twin_output){sum / 64};
}

static void pool_averages_twice_a_cells_width(void **state)
{
    pass_fixture pass = {"paint/pool", 6, 5, 4, 0, {{{"values", halves((vec4){0}, (vec4){1})}}}};
    const float expected[CELLS] = {0, 0.25f, 0.75f, 1};
    for (int x = 0; x < CELLS; x++)
        expect_pixel(state, pass, x, 1, (twin_output){{expected[x]}});
    expect_twin(state, with_input(pass, "values", noise(0, 1)), twin_pool, FILTERED, 0);
}

static void cells_have_one_size_in_c_and_in_the_shaders(void **state)
{
    (void)state;
    assert_true(tuned_constant("track/cells.glsl", "CELL") == TRACK_CELL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(rejection_lets_tracked_background_stand_unless_it_is_the_subjects),
        in_both_stages(rejection_counts_background_as_hidden_where_something_passes_in_front),
        in_both_stages(rejection_gives_way_to_the_guides_of_the_user),
        in_both_stages(rejection_keeps_paint_at_its_distance_from_the_outline),
        in_both_stages(pool_averages_twice_a_cells_width),
        cmocka_unit_test(cells_have_one_size_in_c_and_in_the_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
