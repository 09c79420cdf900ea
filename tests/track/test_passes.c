/* Each pass of propagation: a case worked out by hand, then random input against its twin. */
#include "support/pass_fixture.h"
#include "video/paint/twins.h"

enum { WIDTH = 23, HEIGHT = 17 };

#define FILTERED 0.02f
#define EXACT 1e-4f

static const int ALPHAS[] = {-1, 1, 3};

static float_image noise(float low, float high)
{
    return random_floats(WIDTH, HEIGHT, low, high);
}

static float_image identity(int width, int height)
{
    return sloped_floats(width, height, (vec4){0}, (vec4){1}, (vec4){0, 1});
}

/* Near the identity, with some neighbours on one side of a seam and some on the other. */
static float_image rough_places(float unit)
{
    float_image places = noise(-1.2f, 1.2f), plain = identity(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        places.texels[i] = (places.texels[i] + plain.texels[i]) * unit;
    return places;
}

static void edges_are_grey_less_its_blur(void **state)
{
    pass_fixture hand = {
        "paint/edges",
        4,
        1,
        1,
        0,
        {{{"grey", row_of(0, 87, 0, 0)}, {"blurred", row_of(40, 120)}}, {{"scale", {2}}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{155 / 255.0f}});
    pass_fixture random = {
        "paint/edges",
        WIDTH,
        HEIGHT,
        1,
        0,
        {{{"grey", noise(0, 255)}, {"blurred", random_floats(6, 5, 0, 255)}}, {{"scale", {4}}}}};
    expect_twin(state, random, twin_edge_guide, FILTERED, 0);
}

static void ramp_is_the_identity(void **state)
{
    pass_fixture ramp = {
        "track/ramp", WIDTH, HEIGHT, 2, 2, {.uniforms = {{"position_scale", {0.25}}}}};
    expect_pixel(state, ramp, 3, 2, (twin_output){{3, 2}, {0.75f, 0.5f}});
    expect_twin(state, ramp, twin_ramp, EXACT, 0);
}

static void prime_multiplies_alpha_in(void **state)
{
    const vec4 colour = {1, 0.5f, 0, 0.5f};
    pass_fixture hand = {
        "paint/prime", 1, 1, 4, 4, {{{"key", flat_floats(1, 1, colour)}}, {{"alpha", {3}}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{0.5f, 0.25f, 0, 0.5f}, colour});
    for (int i = 0; i < 3; i++) {
        pass_fixture random = {
            "paint/prime", WIDTH, HEIGHT, 4, 4, {{{"key", noise(0, 1)}}, {{"alpha", {ALPHAS[i]}}}}};
        expect_twin(state, random, twin_prime, EXACT, 0);
    }
}

static void carry_does_not_interpolate_across_a_seam(void **state)
{
    pass_fixture hand = {"track/carry",
                         3,
                         1,
                         2,
                         2,
                         {{{"flow", row_of(0.25f, 0.25f, 2)},
                           {"places", row_of(10, 12, 90)},
                           {"positions", row_of(0, 0.1f, 0.2f)}},
                          {{"position_scale", {0.1}}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{10.5f}, {0.025f}});
    expect_pixel(state, hand, 1, 0, (twin_output){{12.25f}, {0.125f}});
    expect_pixel(state, hand, 2, 0, (twin_output){{92}, {0.4f}});
    pass_fixture random = {
        "track/carry",
        WIDTH,
        HEIGHT,
        2,
        2,
        {{{"flow", noise(-4, 4)}, {"places", rough_places(1)}, {"positions", rough_places(0.125f)}},
         {{"position_scale", {0.125}}}}};
    expect_twin(state, random, twin_carry, EXACT, 0);
}

static void warp_is_cubic_without_halos(void **state)
{
    pass_fixture hand = {"paint/warp",
                         5,
                         1,
                         1,
                         1,
                         {{{"flow", flat_floats(5, 1, (vec4){0.5f})},
                           {"occlusion", flat_floats(5, 1, (vec4){0.25f})},
                           {"previous", row_of(0, 0, 0.5f, 0.9f, 0.9f)}},
                          {{"alpha", {-1}}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{0}, {0.75f}});
    expect_pixel(state, hand, 1, 0, (twin_output){{(19 * 0.5f - 3 * 0.9f) / 32}, {0.75f}});
    for (int i = 0; i < 3; i++) {
        pass_fixture random = {
            "paint/warp",
            WIDTH,
            HEIGHT,
            4,
            1,
            {{{"flow", noise(-4, 4)}, {"occlusion", noise(0, 1)}, {"previous", noise(0, 1)}},
             {{"alpha", {ALPHAS[i]}}}}};
        expect_twin(state, random, twin_warp, EXACT, 0);
    }
}

static void settle_keeps_fractions_of_a_kept_match(void **state)
{
    /* The slope earns half a step, and the key's frame is a fifth of a pixel off. */
    const float slope = 2.828427f;
    pass_fixture hand = {"track/settle",
                         3,
                         1,
                         2,
                         1,
                         {{{"field", flat_floats(3, 1, (vec4){7, 0, 24})},
                           {"carried", row_of(7.25f, 8.25f, 20)},
                           {"slopes", flat_floats(3, 1, (vec4){slope / 5, slope})},
                           {"key_grey", row_of(0)}},
                          {{"patch_size", {1}}, {"colour_share", {1}}}}};
    const float expected[] = {7.35f, 7.5f, 7.1f};
    for (int x = 0; x < 3; x++)
        expect_pixel(state, hand, x, 0, (twin_output){{expected[x]}, {2 / 16.0f}});
    pass_fixture random = {"track/settle",
                           WIDTH,
                           HEIGHT,
                           2,
                           1,
                           {{{"field", noise(5, 8)},
                             {"carried", noise(5, 8)},
                             {"slopes", noise(-4, 4)},
                             {"key_grey", noise(-4, 4)}},
                            {{"patch_size", {5}}, {"colour_share", {0.7}}}}};
    expect_twin(state, random, twin_settle, FILTERED, 0);
}

static void render_mixes_only_across_seams(void **state)
{
    /* Three of the 13 voters propose a key's pixel whose frame is half as like this one. */
    float_image frame = row_of(0, 0, 0, 0, 0, 0, 4 / 255.0f);
    pass_fixture hand = {"paint/render",
                         7,
                         1,
                         1,
                         2,
                         {{{"places", row_of(0, 1, 2, 3, 8, 9, 10)},
                           {"key", row_of(0.5f, 0, 0, 0, 0, 0, 1)},
                           {"frame", frame},
                           {"key_frame", frame}},
                          {{"alpha", {-1}}, {"colour_share", {1}}}}};
    expect_pixel(state, hand, 2, 0, (twin_output){{1.5f / 11.5f}, {2}});
    for (int i = 0; i < 3; i++) {
        pass_fixture random = {"paint/render",
                               WIDTH,
                               HEIGHT,
                               4,
                               2,
                               {{{"places", rough_places(1)},
                                 {"key", noise(0.1f, 1)},
                                 {"frame", noise(0, 0.05f)},
                                 {"key_frame", noise(0, 0.05f)}},
                                {{"alpha", {ALPHAS[i]}}, {"colour_share", {0.7}}}}};
        expect_twin(state, random, twin_render, FILTERED, 0);
    }
}

static void anchor_places_what_is_new(void **state)
{
    pass_fixture hand = {
        "track/anchor",
        2,
        1,
        2,
        0,
        {{{"carried", row_of(0.5f, 0.5f)}, {"places", row_of(2, 2)}, {"trust", row_of(0.1f, 0)}},
         {{"position_scale", {0.1}}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{0.5f}});
    expect_pixel(state, hand, 1, 0, (twin_output){{0.2f}});
    pass_fixture random = {
        "track/anchor",
        WIDTH,
        HEIGHT,
        2,
        0,
        {{{"carried", noise(0, 1)}, {"places", noise(0, 9)}, {"trust", noise(-1, 1)}},
         {{"position_scale", {0.1}}}}};
    expect_twin(state, random, twin_anchor, EXACT, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(edges_are_grey_less_its_blur),
        in_both_stages(ramp_is_the_identity),
        in_both_stages(prime_multiplies_alpha_in),
        in_both_stages(carry_does_not_interpolate_across_a_seam),
        in_both_stages(warp_is_cubic_without_halos),
        in_both_stages(settle_keeps_fractions_of_a_kept_match),
        in_both_stages(render_mixes_only_across_seams),
        in_both_stages(anchor_places_what_is_new),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
