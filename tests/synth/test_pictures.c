/* The passes before and after the search: packing, pyramids, masks, the atlas and the seam. */
#include "support/grid_fixture.h"
#include "synth/atlas.h"
#include "synth/seam.h"

#include <math.h>

enum { WIDTH = 21, HEIGHT = 13 };

static fsy_image take_picture(gpu *gpu, gpu_texture *texture)
{
    fsy_image picture = picture_of_texture(gpu, texture);
    gpu_release(gpu, &texture);
    return picture;
}

/* An array cannot be read back, so a layer is seen through the pass that halves it. */
static const uint8_t *halved_layer(gpu *gpu, const gpu_texture *packed, int layer)
{
    gpu_texture *half = gpu_acquire(gpu, "layer", side_at_level(packed->width, 1),
                                    side_at_level(packed->height, 1), GPU_RGBA32UI);
    gpu_run(gpu, &(gpu_pass){.shader = "synth/pyramid",
                             .defines = packed->layers ? "#define LAYERED" : "",
                             .inputs = {{"finer", packed}},
                             .uniforms = {{"layer", {layer}}},
                             .target = half});
    void *bytes = picture_blank(half->width, half->height, LAYER_BYTES, FSY_U8).pixels;
    gpu_read(gpu, half, bytes);
    gpu_release(gpu, &half);
    return bytes;
}

/* Each sample's own bytes must lie at its channel's offset, at each level. */
static void assert_packs(gpu *gpu, const fsy_image *planes, int count, int bytes)
{
    synth_example example = {.guide_count = count};
    gpu_texture *textures[FSY_MAX_GUIDE_CHANNELS];
    for (int i = 0; i < count; i++) {
        textures[i] = gpu_upload(gpu, "plane", &planes[i], 0);
        example.guides[i] = (synth_plane){textures[i], planes[i].channels, planes[i].depth};
    }
    feature_layout layout = layout_of_source(&example);
    assert_int_equal(layout.bytes, bytes);
    pyramid packed = pyramid_of_features(gpu, "packed", &layout, WIDTH, HEIGHT);
    for (int level = 1; level <= 3; level++) {
        const packed_channel *channel = layout.channels;
        rect size = {0, 0, divide_up(WIDTH, 1 << level), divide_up(HEIGHT, 1 << level)};
        for (const fsy_image *plane = planes; plane < planes + count; plane++) {
            size_t sample = depth_bytes(plane->depth);
            for (int c = 0; c < plane->channels; c++, channel++) {
                const uint8_t *texels = halved_layer(gpu, pyramid_level(gpu, &packed, level - 1),
                                                     channel->offset / LAYER_BYTES);
                FOR_EACH_PIXEL (x, y, size)
                    assert_memory_equal(
                        texels + (y * size.width + x) * LAYER_BYTES + channel->offset % LAYER_BYTES,
                        (char *)image_pixel(plane, x << level, y << level) + c * sample, sample);
            }
        }
    }
    pyramid_release(gpu, &packed);
    for (int i = 0; i < count; i++)
        gpu_release(gpu, &textures[i]);
}

static void packing_and_halving_keep_every_bit(void **state)
{
    const fsy_image planes[] = {
        picture_noise(WIDTH, HEIGHT, 3, FSY_U8, 1),  picture_noise(WIDTH, HEIGHT, 1, FSY_U16, 2),
        picture_noise(WIDTH, HEIGHT, 3, FSY_F32, 3), picture_noise(WIDTH, HEIGHT, 4, FSY_U16, 4),
        picture_noise(WIDTH, HEIGHT, 2, FSY_F32, 5), picture_noise(WIDTH, HEIGHT, 2, FSY_U8, 6),
    };
    put_sample(planes[2], 0, 0, 1, -1e20);
    assert_packs(test_gpu(state), planes, 1, 3);
    assert_packs(test_gpu(state), planes, 2, 5);
    assert_packs(test_gpu(state), planes, COUNT_OF(planes), 35);
}

static fsy_image twin_halved(fsy_image finer, bool is_mask)
{
    fsy_image half = picture_blank(divide_up(finer.width, 2), divide_up(finer.height, 2),
                                   finer.channels, FSY_F32);
    FOR_EACH_PIXEL (x, y, half) {
        for (int c = 0; c < half.channels; c++) {
            double value = 0;
            for (int i = 0; i < 4; i++) {
                double sample = sample_at(finer, 2 * x + i % 2, 2 * y + i / 2, c);
                value = is_mask ? fmax(value, sample) : value + sample / 4;
            }
            put_sample(half, x, y, c, value);
        }
    }
    return half;
}

static void pictures_shrink_to_averages_and_masks_to_their_greatest(void **state)
{
    gpu *gpu = test_gpu(state);
    for (int is_mask = 0; is_mask < 2; is_mask++) {
        fsy_image level = is_mask ? picture_noise(WIDTH, HEIGHT, 1, FSY_U8, 1)
                                  : picture_noise(WIDTH, HEIGHT, 4, FSY_F32, 1);
        gpu_texture *texture = gpu_upload(gpu, "finest", &level, 0);
        pyramid levels = (is_mask ? pyramid_of_mask : pyramid_of_picture)("levels", texture);
        for (int i = 1; i <= 5; i++) {
            level = twin_halved(level, is_mask);
            assert_pictures_agree(picture_of_texture(gpu, pyramid_level(gpu, &levels, i)), level,
                                  1e-6);
        }
        pyramid_release(gpu, &levels);
        gpu_release(gpu, &texture);
    }
}

static void masks_spread_as_far_as_a_patch_reaches(void **state)
{
    for (fixture_kind kind = FIXTURE_MASKED_TILE; kind <= FIXTURE_MASKED_BLOCKS; kind++) {
        grid_fixture *grid_fixture = fixture_of_kind(state, kind);
        fsy_image needed = picture_of_texture(grid_fixture->gpu, grid_fixture->grid.needed);
        FOR_EACH_PIXEL (x, y, needed)
            assert_int_equal(sample_at(needed, x, y, 0) > 0,
                             twin_is_needed(&grid_fixture->twin, (spot){x, y}));
        fsy_image barred = picture_of_texture(grid_fixture->gpu, grid_fixture->grid.barred);
        int margin = grid_fixture->grid.margin;
        for (int y = margin; y < barred.height - margin; y++)
            for (int x = margin; x < barred.width - margin; x++)
                assert_int_equal(sample_at(barred, x, y, 0) == 0,
                                 twin_is_allowed(&grid_fixture->twin, (spot){x, y}));
        fixture_close(grid_fixture);
    }
}

typedef struct drawn_atlas {
    atlas layout;
    fsy_image copies, excluded;
} drawn_atlas;

static drawn_atlas draw_atlas(gpu *gpu, fsy_image image, fsy_image mask, int rotations, bool mirror)
{
    drawn_atlas drawn = {atlas_layout(image.width, image.height, rotations, mirror)};
    gpu_texture *original = gpu_upload(gpu, "original", &image, 0);
    gpu_texture *excluded = mask.pixels ? gpu_upload(gpu, "mask", &mask, 0) : NULL;
    drawn.copies = take_picture(gpu, atlas_of_plane(gpu, &drawn.layout, "atlas", original));
    drawn.excluded = take_picture(gpu, atlas_of_exclusion(gpu, &drawn.layout, excluded));
    gpu_release(gpu, &original);
    gpu_release(gpu, &excluded);
    return drawn;
}

static void quarter_turns_and_flips_are_exact(void **state)
{
    /* The original, and each way to turn and flip it, in rows. */
    static const char *const ways[] = {"abc/def", "da/eb/fc", "fed/cba", "cf/be/ad",
                                       "cba/fed", "fc/eb/da", "def/abc", "ad/be/cf"};
    fsy_image letters = {3, 2, 1, FSY_U8, "abcdef"};
    drawn_atlas drawn = draw_atlas(test_gpu(state), letters, (fsy_image){0}, 4, true);
    const atlas *layout = &drawn.layout;
    for (int copy = 0; copy < COUNT_OF(ways); copy++) {
        char found[32] = "", *end = found;
        rect cell = {copy % layout->columns * layout->cell_width,
                     copy / layout->columns * layout->cell_height, layout->cell_width,
                     layout->cell_height};
        FOR_EACH_PIXEL (x, y, cell) {
            int32_t at[2] = {cell.x + x, cell.y + y};
            if (sample_at(drawn.excluded, at[0], at[1], 0) > 0)
                continue;
            if (x == 0 && y > 0)
                *end++ = '/';
            *end = *(char *)image_pixel(&drawn.copies, at[0], at[1]);
            atlas_to_original(layout, at);
            assert_int_equal(*end++, 'a' + 3 * at[1] + at[0]);
        }
        assert_string_equal(found, ways[copy]);
    }
}

static double catmull_rom(double distance)
{
    double t = fabs(distance);
    return t < 1 ? 1.5 * t * t * t - 2.5 * t * t + 1 : -0.5 * t * t * t + 2.5 * t * t - 4 * t + 2;
}

static void other_turns_are_cubic_and_exclude_all_that_a_masked_pixel_reaches(void **state)
{
    fsy_image image = picture_noise(WIDTH, HEIGHT, 1, FSY_F32, 1);
    fsy_image mask = picture_mask(WIDTH, HEIGHT, (rect){4, 7, 2, 1});
    drawn_atlas drawn = draw_atlas(test_gpu(state), image, mask, 5, false);
    /* The second copy is turned by a fifth about its centre, and touches its cell's top and left.
     */
    double cosine = cos(0.4 * acos(-1)), sine = sin(0.4 * acos(-1));
    double half_x = (WIDTH - 1) / 2.0, half_y = (HEIGHT - 1) / 2.0;
    rect cell = {drawn.layout.cell_width, 0, drawn.layout.cell_width, drawn.layout.cell_height};
    FOR_EACH_PIXEL (x, y, cell) {
        double dx = x - cosine * half_x - sine * half_y, dy = y - sine * half_x - cosine * half_y;
        double u = half_x + cosine * dx + sine * dy, v = half_y - sine * dx + cosine * dy;
        bool is_inside = u >= 0 && v >= 0 && u <= WIDTH - 1 && v <= HEIGHT - 1;
        double value = 0, masked = 0;
        for (int i = 0; i < 16; i++) {
            int tap_x = (int)u - 1 + i % 4, tap_y = (int)v - 1 + i / 4;
            value +=
                catmull_rom(tap_x - u) * catmull_rom(tap_y - v) * sample_at(image, tap_x, tap_y, 0);
            masked += sample_at(mask, tap_x, tap_y, 0);
        }
        assert_int_equal(sample_at(drawn.excluded, cell.x + x, y, 0) == 0,
                         is_inside && masked == 0);
        if (is_inside)
            assert_near(sample_at(drawn.copies, cell.x + x, y, 0), value, 1e-4);
    }
}

/* What a half-size picture has under a full-size pixel's centre. */
static double enlarged_at(fsy_image half, int x, int y, int channel)
{
    double u = (x + 0.5) / 2 - 0.5, v = (y + 0.5) / 2 - 0.5, sum = 0;
    for (int i = 0; i < 4; i++) {
        int tap_x = (int)floor(u) + i % 2, tap_y = (int)floor(v) + i / 2;
        sum +=
            (1 - fabs(tap_x - u)) * (1 - fabs(tap_y - v)) * sample_at(half, tap_x, tap_y, channel);
    }
    return sum;
}

static fsy_image twin_spread(fsy_image values)
{
    fsy_image half = twin_halved(values, false);
    if (half.width == 1 && half.height == 1)
        return half;
    fsy_image coarser = twin_spread(half);
    FOR_EACH_PIXEL (x, y, half)
        put_sample(half, x, y, 0, sample_at(half, x, y, 0) + enlarged_at(coarser, x, y, 0) / 2);
    return half;
}

static double sharpened(const twin_grid *twin, spot node)
{
    spot match = twin_match(twin->field, node);
    double voted = sample_at(twin->image, node.x, node.y, 0);
    double lost = sample_at(twin->job->style, match.x, match.y, 0) - voted;
    double share = fmin(fmax((255 * fabs(lost) - 4) / 8, 0), 1);
    return voted + lost * share * share * (3 - 2 * share);
}

static void the_seam_is_closed_by_spreading_its_gaps(void **state)
{
    fsy_job job = job_of(picture_noise(17, 19, 1, FSY_F32, 1), NULL);
    job.initial = picture_noise(WIDTH, HEIGHT, 1, FSY_F32, 2);
    job.target_mask = picture_mask(WIDTH, HEIGHT, (rect){5, 0, 11, 9});
    grid_fixture *grid_fixture = fixture_open(state, job, (grid_spec){0, false, 3, 0, 1, 1});
    fsy_image seam = picture_blank(WIDTH, HEIGHT, 1, FSY_F32),
              gaps = picture_at_depth(seam, FSY_F32);
    picture_fill(seam, (rect){4, 0, 1, 9}, 1);
    picture_fill(seam, (rect){16, 0, 1, 9}, 1);
    picture_fill(seam, (rect){5, 9, 11, 1}, 1);
    FOR_EACH_PIXEL (x, y, gaps) {
        spot match = twin_match(grid_fixture->twin.field, (spot){x, y});
        double gap = sample_at(job.initial, x, y, 0) - sample_at(job.style, match.x, match.y, 0);
        put_sample(gaps, x, y, 0, gap * sample_at(seam, x, y, 0));
    }
    fsy_image expected = grid_fixture->twin.image, sums = twin_spread(gaps),
              weights = twin_spread(seam);
    FOR_EACH_PIXEL (x, y, expected)
        if (sample_at(job.target_mask, x, y, 0) > 0)
            put_sample(expected, x, y, 0,
                       sharpened(&grid_fixture->twin, (spot){x, y}) +
                           enlarged_at(sums, x, y, 0) / enlarged_at(weights, x, y, 0));
    seam_close(&grid_fixture->grid);
    assert_pictures_agree(fixture_image(grid_fixture), expected, 1e-4);
    fixture_close(grid_fixture);
}

static fsy_image run_into(gpu *gpu, gpu_format format, gpu_pass pass)
{
    pass.target = gpu_acquire(gpu, "output", WIDTH, HEIGHT, format);
    gpu_run(gpu, &pass);
    return take_picture(gpu, pass.target);
}

static void a_field_exports_its_matches_and_its_errors(void **state)
{
    gpu *gpu = test_gpu(state);
    fsy_image field = picture_noise(WIDTH, HEIGHT, 4, FSY_F32, 1);
    fsy_image matches = picture_blank(WIDTH, HEIGHT, 2, FSY_F32);
    fsy_image errors = picture_blank(WIDTH, HEIGHT, 1, FSY_F32);
    FOR_EACH_PIXEL (x, y, field) {
        put_match(field, (spot){x, y}, (spot){FSY_MAX_SIDE - 1 - y, x});
        put_match(matches, (spot){x, y}, (spot){FSY_MAX_SIDE - 1 - y, x});
        put_sample(errors, x, y, 0, sample_at(field, x, y, 2));
    }
    gpu_texture *texture = gpu_upload(gpu, "field", &field, 0);
    gpu_pass pass = {.shader = "synth/field_export", .inputs = {{"field", texture}}};
    assert_pictures_agree(run_into(gpu, GPU_RG32UI, pass), matches, 0);
    pass.defines = "#define ERRORS";
    assert_pictures_agree(run_into(gpu, GPU_R32F, pass), errors, 0);
    gpu_release(gpu, &texture);
}

static void the_view_of_a_guide_takes_each_node(void **state)
{
    gpu *gpu = test_gpu(state);
    fsy_image guide = picture_noise(4 * WIDTH - 3, 4 * HEIGHT, 1, FSY_U8, 1);
    gpu_texture *texture = gpu_upload(gpu, "guide", &guide, 0);
    fsy_image view = run_into(gpu, GPU_RGBA8,
                              (gpu_pass){.shader = "synth/guide_view",
                                         .inputs = {{"guide", texture}},
                                         .uniforms = {{"shift", {2}}}});
    FOR_EACH_PIXEL (x, y, view)
        assert_near(sample_at(view, x, y, 0), sample_at(guide, 4 * x, 4 * y, 0), 0);
    gpu_release(gpu, &texture);
}

static void combine_adds_a_scaled_picture_and_an_offset(void **state)
{
    gpu *gpu = test_gpu(state);
    fsy_image first = picture_noise(WIDTH, HEIGHT, 4, FSY_U8, 1);
    fsy_image second = picture_noise(WIDTH, HEIGHT, 4, FSY_F32, 2);
    gpu_pair textures = {gpu_upload(gpu, "first", &first, 0),
                         gpu_upload(gpu, "second", &second, 0)};
    fsy_image sum =
        run_into(gpu, GPU_RGBA32F,
                 (gpu_pass){.shader = "recipe/combine",
                            .inputs = {{"first", textures.front}, {"second", textures.back}},
                            .uniforms = {{"gain", {-3}}, {"offset", {0.5}}}});
    FOR_EACH_PIXEL (x, y, sum)
        for (int c = 0; c < 4; c++)
            assert_near(sample_at(sum, x, y, c),
                        sample_at(first, x, y, c) - 3 * sample_at(second, x, y, c) + 0.5, 1e-6);
    gpu_release_pair(gpu, &textures);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(packing_and_halving_keep_every_bit),
        in_both_stages(pictures_shrink_to_averages_and_masks_to_their_greatest),
        in_both_stages(masks_spread_as_far_as_a_patch_reaches),
        in_both_stages(quarter_turns_and_flips_are_exact),
        in_both_stages(other_turns_are_cubic_and_exclude_all_that_a_masked_pixel_reaches),
        in_both_stages(the_seam_is_closed_by_spreading_its_gaps),
        in_both_stages(a_field_exports_its_matches_and_its_errors),
        in_both_stages(the_view_of_a_guide_takes_each_node),
        in_both_stages(combine_adds_a_scaled_picture_and_an_offset),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
