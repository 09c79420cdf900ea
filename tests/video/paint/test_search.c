/* The passes before and after the search, which make the NNF. */
#include "video/paint/fields.h"

#include <math.h>

/* Runs a pass that includes guide_error.glsl, where every source has a guide error of 9 + 16. */
static twin_output with_guide_error(void **state, pass_fixture pass, int x, int y)
{
    probe_variant guides = {.more = {{{"colour", grey(13)},
                                      {"key_colour", grey(10)},
                                      {"signature", row_of(4)},
                                      {"key_signature", row_of(0)},
                                      {"seam_shift", flat((vec4){0, 0, 1})}}}};
    probe_result result = probe_pass(state, pass, guides);
    return (twin_output){floats_at(result.first, x, y), floats_at(result.second, x, y)};
}

/* Node (5, 5) is not tracked, comes from (6, 5), and that showed (8, 6) of the key. */
static pass_fixture advecting(void)
{
    float_image motion = flat((vec4){1, 0, 1});
    return (pass_fixture){"paint/advect",
                          SIDE,
                          SIDE,
                          4,
                          4,
                          {{{"carried_nnf", flat((vec4){2, 1, 30}), true},
                            {"motion", motion, true},
                            {"widened_motion", motion, true},
                            {"widened", flat((vec4){-1, 2, 1}), true},
                            {"verdicts", ZEROS},
                            {"pooled", flat_cells((vec4){1, 0, 0, 1})},
                            {"rim", ZEROS},
                            {"mask", ZEROS},
                            {"key_mask", ZEROS},
                            {"mask_weight", flat((vec4){0.5f})}},
                           {{"subdivision", {2}}, {"colour_scale", {1}}, {"is_hatched", {0}}}}};
}

static twin_output advected(void **state, pass_fixture pass)
{
    return with_guide_error(state, pass, 5, 5);
}

static pass_fixture with_motion(pass_fixture pass, float_image motion)
{
    return with_input(with_input(pass, "motion", motion), "widened_motion", motion);
}

static void advection_holds_tracked_paint_but_for_specks_and_rims(void **state)
{
    assert_texel(advected(state, advecting()).first, 16, 12, 30, 0);
    pass_fixture pass = with_input(advecting(), "verdicts", ONES);
    assert_texel(advected(state, pass).first, 8, 14, 0, 1);
    assert_texel(advected(state, pass).second, 0, 0, 0, 0);
    assert_texel(advected(state, with_input(pass, "pooled", flat_cells((vec4){0}))).first, 16, 12,
                 30, 0);
    assert_texel(advected(state, with_input(pass, "pooled", flat_cells((vec4){1, 1, 0, 1}))).first,
                 16, 12, 30, 0);
}

static void advection_gives_the_reasons_to_search(void **state)
{
    pass_fixture pass = advecting();
    assert_texel(advected(state, pass).second, 0, -5, 0, 0);
    assert_texel(advected(state, with_motion(pass, flat((vec4){1}))).second, 1, -5, 0, 0);
    assert_texel(advected(state, with_uniform(pass, "colour_scale", 3)).second, 0, 13, 0, 0);
    assert_texel(advected(state, with_input(pass, "carried_nnf", across((vec4){-0.95f}))).second, 0,
                 25, 1, 0);
    assert_between(advected(state, with_input(pass, "key_mask", flat((vec4){0.25f}))).second[1],
                   500, 4000);
    assert_texel(advected(state, with_input(pass, "rim", flat((vec4){0.1f}))).second, 0, -5, 0,
                 0.5f);
    float_image torn = with_column(flat((vec4){1, 0, 1}), 6, (vec4){3, 0, 1});
    assert_between(advected(state, with_motion(pass, torn)).first[2], -1000, 10);
    twin_output off_the_key = with_guide_error(state, pass, 15, 5);
    assert_between(off_the_key.first[0], SIDE, 2 * SIDE + EXACT);
    assert_texel(off_the_key.second, 1, -5, 0, 0);
}

static void advection_does_not_take_small_pieces_for_a_smear(void **state)
{
    pass_fixture pass = with_input(advecting(), "carried_nnf", across((vec4){7}));
    assert_float_equal(advected(state, pass).second[2], 0, EXACT);
}

static void advection_gives_up_hatching_at_a_shear_that_strokes_bear(void **state)
{
    float_image sheared = across((vec4){0, 0.35f});
    pass_fixture loose = with_input(advecting(), "carried_nnf", sheared);
    assert_float_equal(advected(state, loose).second[2], 0, EXACT);
    assert_between(advected(state, with_uniform(loose, "is_hatched", 1)).second[2], 1, 3);
    pass_fixture tracked = with_input(advecting(), "verdicts", ONES);
    assert_float_equal(advected(state, with_uniform(tracked, "is_hatched", 1)).first[3], 1, EXACT);
    tracked = with_input(tracked, "widened", sheared);
    assert_float_equal(advected(state, tracked).first[3], 1, EXACT);
    assert_float_equal(advected(state, with_uniform(tracked, "is_hatched", 1)).first[3], 0, EXACT);
}

static void advection_moves_the_rim_with_the_subject(void **state)
{
    pass_fixture pass = with_input(advecting(), "widened_motion", flat((vec4){-2, 0, 1}));
    assert_texel(advected(state, pass).first, 16, 12, 30, 0);
    /* Its margin too, where the background has paint of its own to show. */
    assert_texel(advected(state, with_input(pass, "verdicts", TRUSTED)).first, 10, 12, 30, 0);
    twin_output rim = advected(state, with_input(pass, "rim", ONES));
    assert_texel(rim.first, 10, 12, 30, 0);
    assert_texel(rim.second, 0, -5, 0, 0.5f);
    /* The background's motion would leave the rim's paint here, so the node is new. */
    twin_output left = advected(state, with_input(pass, "rim", halves((vec4){0}, (vec4){1})));
    assert_texel(left.first, 10, 12, 30, 0);
    assert_texel(left.second, 1, -5, 0, 0);
}

static void seam_shift_moves_a_seam_at_the_speed_of_the_motion(void **state)
{
    enum { FRAMES = 10 };
    const float speed = 0.3f;
    pass_fixture pass = {
        "paint/seam_shift", SIDE, SIDE, 4, 0, {{{"last", ZEROS}, {"motion", flat((vec4){speed})}}}};
    float stepped = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        float_image next = probe_pass(state, pass, (probe_variant){0}).first;
        vec4 found = floats_at(next, 5, 5);
        stepped += found[2];
        assert_float_equal(stepped - found[0], speed * (float)frame, 0.15);
        assert_texel(found, found[0], 0, roundf(found[2]), 0);
        pass = with_input(pass, "last", next);
    }
}

static float open_levels(void **state, pass_fixture pass, vec4 reasons)
{
    return 255 * probe_pixel(state, with_input(pass, "pooled", flat_cells(reasons)), 9, 9).first[0];
}

static void all_levels_open_or_the_finest_or_none(void **state)
{
    pass_fixture pass = {"paint/open_levels",
                         SIDE,
                         SIDE,
                         1,
                         1,
                         {{{"sources", flat((vec4){2.5f})},
                           {"own_reasons", ZEROS},
                           {"pooled", flat_cells((vec4){0, -5})},
                           {"detail_layer", across((vec4){0.1f})}}}};
    expect_pixel(state, pass, 9, 9, (twin_output){{0}, {0.25f}});
    for (int reason = 0; reason < 4; reason++) {
        vec4 reasons = {0};
        reasons[reason] = reason == 1 ? 1e4f : 2;
        assert_between(open_levels(state, pass, reasons), 254.9, 255.1);
    }
    assert_between(open_levels(state, pass, (vec4){0.12f}), 0.9, 4);
    assert_between(open_levels(state, pass, (vec4){0, 200}), 0.9, 4);
    assert_between(open_levels(state, with_input(pass, "own_reasons", ONES), (vec4){0}), 0.9,
                   255.1);
    assert_between(open_levels(state, with_input(pass, "sources", ONES), (vec4){1}), -EXACT, EXACT);
}

/* Every node was searched, and matched (7, 5). */
static pass_fixture resolving(vec4 start)
{
    return (pass_fixture){
        "paint/resolve_matches",
        SIDE,
        SIDE,
        4,
        4,
        {{{"field", flat((vec4){7, 5})},
          {"sources", flat(start)},
          {"open_levels", ONES},
          {"offsets", flat((vec4){-1, 3, 1})},
          {"verdicts", ZEROS},
          {"rim", ZEROS},
          {"mask", ZEROS},
          {"key_mask", ZEROS},
          {"mask_weight", ONES}},
         {{"subdivision", {1}}, {"radius", {2}}, {"colour_scale", {1}}, {"is_hatched", {0}}}}};
}

static void expect_searched(void **state, pass_fixture pass, int x, float right, float down)
{
    vec4 found = with_guide_error(state, pass, x, 5).first;
    assert_between(found[2], 24.9, 100); /* its guide error, with room to grow */
    assert_texel(found, right, down, found[2], 1);
}

static void resolving_takes_the_match_and_keeps_a_near_fraction(void **state)
{
    pass_fixture far = resolving((vec4){14.25f, 5});
    expect_searched(state, far, 5, 2, 0);
    expect_searched(state, with_uniform(far, "subdivision", 2), 5, -1.5f, -2.5f);
    expect_searched(state, far, 0, 5, 0); /* as node 2, whose patch fits */
    expect_searched(state, resolving((vec4){7.25f, 4.75f}), 5, 2.25f, -0.25f);
    assert_between(with_guide_error(state, resolving((vec4){7.7f, 5}), 5, 5).first[0], 2.1, 2.5);
}

static void resolving_drops_the_fraction_of_hatching_that_was_renewed(void **state)
{
    pass_fixture pass = with_uniform(resolving((vec4){7.25f, 4.75f}), "is_hatched", 1);
    expect_searched(state, pass, 5, 2, 0);
    expect_searched(state, with_input(pass, "open_levels", grey(1)), 5, 2.25f, -0.25f);
}

static void resolving_leaves_what_rests_and_restores_the_background(void **state)
{
    pass_fixture resting = with_input(resolving((vec4){12.25f, 5, 30}), "open_levels", ZEROS);
    assert_texel(with_guide_error(state, resting, 5, 5).first, 7.25f, 0, 30, 0);
    pass_fixture held = with_input(resting, "sources", flat((vec4){12.25f, 5, 0, 1}));
    assert_texel(with_guide_error(state, held, 5, 5).first, 7.25f, 0, 0, -1);
    pass_fixture band = with_input(resting, "verdicts", TRUSTED);
    assert_texel(with_guide_error(state, band, 5, 5).first, 7.25f, 0, 30, 0);
    assert_texel(with_guide_error(state, band, 5, 5).second, -1, 3, 0, -1);
    assert_texel(with_guide_error(state, with_input(band, "rim", ONES), 5, 5).second, 7.25f, 0, 30,
                 0);
}

enum { PIECES_APART = 20 }; /* nodes */

static twin_output twin_smooth_offsets(const twin_arguments *arguments, int x, int y)
{
    float_image resolved = twin_input(arguments, "resolved");
    vec4 own = floats_at(resolved, x, y), sum = {0};
    float count = 0;
    for (int i = 0; i < 9; i++) {
        vec4 other = floats_at(resolved, x + i % 3 - 1, y + i / 3 - 1);
        if (planar_length(other - own) < PIECES_APART / 2.0) {
            sum += other;
            count++;
        }
    }
    vec4 even = own[3] > 0 ? sum / count : own;
    return (twin_output){{even[0], even[1], own[2], count < 9}};
}

static void smoothing_evens_a_searched_piece_and_marks_its_seam(void **state)
{
    float_image resolved = halves((vec4){0, 0, 7, 1}, (vec4){PIECES_APART, 0, 0, -1});
    resolved.texels[5 * SIDE + 3][0] += 0.36f;
    resolved.texels[5 * SIDE + 12][0] += 0.36f;
    pass_fixture pass = {"paint/smooth_offsets",          WIDTH, HEIGHT, 4, 0,
                         {{{"resolved", resolved, true}}}};
    expect_pixel(state, pass, 3, 5, (twin_output){{0.04f, 0, 7, 0}});
    expect_pixel(state, pass, 7, 5, (twin_output){{0, 0, 7, 1}});
    expect_pixel(state, pass, 12, 5, (twin_output){{PIECES_APART + 0.36f, 0, 0, 0}});
    float_image pieces = noise(-0.1f, 0.1f), dice = noise(0, 1);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pieces.texels[i][i % 2] += dice.texels[i][0] < 0.1f ? PIECES_APART : 0;
        pieces.texels[i][3] = floorf(3 * dice.texels[i][1]) - 1;
    }
    expect_twin(state, with_input(pass, "resolved", pieces), twin_smooth_offsets, EXACT, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(advection_holds_tracked_paint_but_for_specks_and_rims),
        in_both_stages(advection_gives_the_reasons_to_search),
        in_both_stages(advection_does_not_take_small_pieces_for_a_smear),
        in_both_stages(advection_gives_up_hatching_at_a_shear_that_strokes_bear),
        in_both_stages(advection_moves_the_rim_with_the_subject),
        in_both_stages(seam_shift_moves_a_seam_at_the_speed_of_the_motion),
        in_both_stages(all_levels_open_or_the_finest_or_none),
        in_both_stages(resolving_takes_the_match_and_keeps_a_near_fraction),
        in_both_stages(resolving_drops_the_fraction_of_hatching_that_was_renewed),
        in_both_stages(resolving_leaves_what_rests_and_restores_the_background),
        in_both_stages(smoothing_evens_a_searched_piece_and_marks_its_seam),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
