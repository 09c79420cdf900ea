/* Each pass that finds cues at a key, on a case worked out by hand. */
#include "subject/sheets.h"

#include <math.h>

#define UNREACHED 1e4f

static void look_ahead_is_confident_of_flow_that_returns(void **state)
{
    /* The reverse flow misses by its tolerance, and the change is half way to a clear one. */
    pass_fixture pass = {"subject/look_ahead",
                         16,
                         16,
                         4,
                         0,
                         {{{"flow", flat((vec4){1})},
                           {"reverse", flat((vec4){-1, 0.58f})},
                           {"gradients", flat((vec4){0, 3})},
                           {"key", flat((vec4){0})},
                           {"later", flat((vec4){3.75f})}}}};
    expect_pixel(state, pass, 4, 4, (twin_output){{1, 0, 0.5f, 0.5f}});
    expect_pixel(state, pass, 15, 4, (twin_output){{1, 0, 0, 0.5f}}); /* it leaves the frame */
}

static void only_texture_both_ways_speaks_for_the_camera(void **state)
{
    float_image corner = blank_floats(8, 8);
    for (int i = 0; i < 64; i++)
        corner.texels[i][1 + i % 2] = sqrtf(8);
    pass_fixture pass = {"subject/look_ahead_cells",
                         1,
                         1,
                         3,
                         1,
                         {{{"gradients", corner},
                           {"ahead", flat((vec4){2, 3, 0.5f, 0.25f})},
                           {"evidence", flat((vec4){0})}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{2, 3, 0.25f}, {0.25f}});
    pass.arguments.inputs[0].texels = flat((vec4){0, 4});
    expect_pixel(state, pass, 0, 0, (twin_output){{2, 3, 0}, {0.25f}});
}

static void residual_motion_must_beat_the_camera_s(void **state)
{
    const float camera[6][2] = {{0.5f}};
    pass_fixture pass = {"subject/residual_motion",
                         16,
                         16,
                         4,
                         0,
                         {{{"key", ramp_of(16, 0, 10)},
                           {"later", ramp_of(16, -20, 10)},
                           {"ahead", flat((vec4){2, 0, 0.8f, 0.5f})}},
                          {{"is_locked"}, {"camera", .array = camera[0]}, {"cells", {2, 2}}}}};
    expect_pixel(state, pass, 5, 5, (twin_output){{1.5f, 0, 1, 0.8f}});
    pass.arguments.inputs[0].texels = pass.arguments.inputs[1].texels = flat((vec4){9});
    pass.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, pass, 5, 5, (twin_output){{0.75f, 0, 0, 0.8f}});
}

static void a_geodesic_jump_relaxes_and_doubles_its_costs(void **state)
{
    float_image distances = row_of(3, 9, 9);
    for (int x = 0; x < 3; x++)
        distances.texels[x][1] = (float)(1 << x);
    pass_fixture pass = {"subject/geodesic",
                         3,
                         1,
                         2,
                         0,
                         {{{"distances", distances}, {"costs", flat((vec4){0, 7})}},
                          {{"adds", {1}}, {"is_last"}, {"stride", {1}}}}};
    expect_pixel(state, pass, 1, 0, (twin_output){{3 + 1, 2 + 4}});
    pass.arguments.uniforms[0].value[0] = 0;
    expect_pixel(state, pass, 1, 0, (twin_output){{3, 4}});
    pass.arguments.uniforms[1].value[0] = 1;
    expect_pixel(state, pass, 1, 0, (twin_output){{3, 7}});
}

static void a_path_pays_for_a_jump_and_for_doubtful_flow(void **state)
{
    float_image residual = sloped_floats(3, 3, (vec4){1, 0, 1, 0.5f}, (vec4){1}, (vec4){0});
    pass_fixture pass = {"subject/motion_costs", 3, 3, 3, 0, {{{"residual", residual}}}};
    float toll = 0.03f * 2 * 0.5f, jump = 1 - 0.04f - 0.02f * 2;
    expect_pixel(state, pass, 1, 0, (twin_output){{0, toll + jump, toll}});
    expect_pixel(state, pass, 1, 1, (twin_output){{UNREACHED, toll + jump, toll}});
    expect_pixel(state, pass, 1, 2, (twin_output){{0.3f * 2, toll + jump, toll}});
}

static void saliency_is_the_lesser_of_speed_and_path(void **state)
{
    pass_fixture cells = {
        "subject/saliency_cells",
        1,
        1,
        2,
        0,
        {{{"residual", flat((vec4){3, 4, 0.5f, 0.5f})}, {"distances", flat((vec4){2})}}}};
    expect_pixel(state, cells, 0, 0, (twin_output){{2, 0.5f}});
    pass_fixture parallax = {"subject/saliency",
                             1,
                             1,
                             2,
                             0,
                             {{{"residual", flat((vec4){4, 0, 1, 1})},
                               {"distances", flat((vec4){0.25f})},
                               {"evidence", flat((vec4){0.1f, 0.2f})}},
                              {{"threshold", {1}}, {"share", {0.5}}}}};
    expect_pixel(state, parallax, 0, 0, (twin_output){{0.1f - 0.5f, 0.2f + 0.5f}});
}

static void lines_are_ridges_that_the_footage_lacks(void **state)
{
    float_image line = row_of(1, 1, 1, 0.4f, 1, 1, 1), plain = row_of(1, 1, 1, 1, 1, 1, 1);
    pass_fixture pass = {"subject/lines",
                         7,
                         1,
                         3,
                         3,
                         {{{"paint", line}, {"colour", plain}, {"evidence", flat((vec4){0, -1})}}}};
    expect_pixel(state, pass, 3, 0, (twin_output){{0.6f, 0.6f, 0.6f}, {0.6f, 0.6f, 0}});
    pass.arguments.inputs[1].texels = line;
    expect_pixel(state, pass, 3, 0, (twin_output){{0.3f, 0.3f, 0.3f}, {0.3f, 0.6f, 0.6f}});
    pass.arguments.inputs[0].texels = row_of(0, 0, 0, 0, 1, 1, 1);
    expect_pixel(state, pass, 3, 0, (twin_output){{0}, {0, 1, 0.6f}});
    pass.arguments.inputs[0].texels = row_of(1, 0, 0, 0, 0, 0, 1); /* a heavy one */
    pass.arguments.inputs[1].texels = plain;
    expect_pixel(state, pass, 3, 0, (twin_output){{0.55f, 0.55f, 0.55f}, {0.55f}});
    pass.arguments.inputs[2].texels = flat((vec4){0, 1}); /* the border moves on its own */
    expect_pixel(state, pass, 3, 0, (twin_output){{UNREACHED, 0.55f, 0.55f}, {0.55f}});
}

static void a_gradient_is_plain_and_a_stripe_is_not(void **state)
{
    /* A fifth of the taps are 10 levels off, which is an RMS of 4 about their mean. */
    float_image striped = ramp_of(24, 0, 0.01f);
    for (int i = 0; i < 24 * 24; i++)
        striped.texels[i][0] += i % 24 == 11 || i % 24 == 12 ? 10 * LEVEL : 0;
    pass_fixture pass = {"subject/roughness", 3, 3, 3, 1, {{{"colour", striped}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{UNREACHED, 4, 4}, {0.115f + 2 * LEVEL}});
}

static void a_hidden_backdrop_is_interpolated(void **state)
{
    float_image distances = row_of(0, 0, 5, 0);
    distances.texels[1][1] = 5; /* reached, but rough itself */
    pass_fixture pass = {"subject/backdrop",
                         4,
                         1,
                         4,
                         0,
                         {{{"means", row_of(0.2f, 9, 9, 0.5f)}, {"distances", distances}},
                          {{"most_roughness", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.2f}});
    /* The row is out by 7 levels. The column knows nothing, and hardly counts. */
    float column_share = 7 * 7 / (7 * 7 + 255.0f * 255);
    expect_pixel(state, pass, 1, 0, (twin_output){{0.3f, 0, 0, 7 + (255 - 7) * column_share}});
}

static void difference_counts_octaves_from_its_tolerance(void **state)
{
    /* The tolerance, the backdrop's error and the glow come to 10 levels. */
    pass_fixture pass = {
        "subject/difference_matte",
        16,
        16,
        1,
        0,
        {{{"colour", flat((vec4){12.5f * LEVEL})}, {"backdrop", flat((vec4){0, 0, 0, 4.5f})}},
         {{"tolerance", {4.5}}}}};
    expect_pixel(state, pass, 8, 8, (twin_output){{log2f(1.25f)}});
    pass.arguments.inputs[0].texels = flat((vec4){0});
    expect_pixel(state, pass, 8, 8, (twin_output){{-0.5f}});
}

static pass_fixture figure_pass(const char *shader, float enclosure, float line)
{
    return (pass_fixture){
        shader,
        1,
        1,
        4,
        0,
        {{{"enclosure", flat((vec4){enclosure})},
          {"strengths", flat((vec4){line})},
          {"difference", flat((vec4){-1})},
          {"evidence", flat((vec4){0.5f, 0.8f})}},
         {{"has_backdrop"}, {"is_all_plain"}, {"least_barrier", {0.1}}, {"figure_fit", {1, 1}}}}};
}

static void the_figure_s_cells_leave_out_its_lines(void **state)
{
    const char *shader = "subject/figure_cells";
    expect_pixel(state, figure_pass(shader, 0.2f, 0), 0, 0, (twin_output){{0, 0.8f, 1, 0.2f}});
    expect_pixel(state, figure_pass(shader, 0, 0), 0, 0, (twin_output){{0.5f * 0.5f}});
    expect_pixel(state, figure_pass(shader, 0.2f, 0.2f), 0, 0, (twin_output){{0, 0, 0, 0.2f}});
}

static void clutter_stands_before_the_backdrop_but_outside_the_outline(void **state)
{
    for (int is_enclosed = 0; is_enclosed <= 1; is_enclosed++) {
        pass_fixture pass = figure_pass("subject/clutter", (float)is_enclosed, 0);
        pass.arguments.uniforms[0].value[0] = 1;
        expect_pixel(state, pass, 0, 0, (twin_output){{0}});
        pass.arguments.inputs[2].texels = flat((vec4){1});
        expect_pixel(state, pass, 0, 0, (twin_output){{1, (float)!is_enclosed}});
    }
}

static void the_prior_follows_the_figure(void **state)
{
    const struct {
        float enclosure, line, has_backdrop, prior, motion;
    } cases[] = {
        {0.2f, 0, 0, 0.8f + 0.5f, 0.8f},
        {0.2f, 0.2f, 0, 0.4f * (0.8f + 0.5f), 0.8f},
        {0, 0, 0, -0.6f, 0},
        {0.2f, 0, 1, -1 - 0.6f, 0}, /* a window that is painted on the wall */
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        pass_fixture pass = figure_pass("subject/prior", cases[i].enclosure, cases[i].line);
        pass.components = pass.second_components = 1;
        pass.arguments.uniforms[0].value[0] = cases[i].has_backdrop;
        expect_pixel(state, pass, 0, 0, (twin_output){{cases[i].prior}, {cases[i].motion}});
    }
}

static void the_mean_evidence_is_centred_on_its_cell(void **state)
{
    pass_fixture pass = {"subject/evidence_cells", 3, 3, 1, 0, {{{"evidence", ramp_of(24, 0, 1)}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{11.5f}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(look_ahead_is_confident_of_flow_that_returns),
        in_both_stages(only_texture_both_ways_speaks_for_the_camera),
        in_both_stages(residual_motion_must_beat_the_camera_s),
        in_both_stages(a_geodesic_jump_relaxes_and_doubles_its_costs),
        in_both_stages(a_path_pays_for_a_jump_and_for_doubtful_flow),
        in_both_stages(saliency_is_the_lesser_of_speed_and_path),
        in_both_stages(lines_are_ridges_that_the_footage_lacks),
        in_both_stages(a_gradient_is_plain_and_a_stripe_is_not),
        in_both_stages(a_hidden_backdrop_is_interpolated),
        in_both_stages(difference_counts_octaves_from_its_tolerance),
        in_both_stages(the_figure_s_cells_leave_out_its_lines),
        in_both_stages(clutter_stands_before_the_backdrop_but_outside_the_outline),
        in_both_stages(the_prior_follows_the_figure),
        in_both_stages(the_mean_evidence_is_centred_on_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
