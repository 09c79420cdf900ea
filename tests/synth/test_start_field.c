/* What video asks of the search: a start field of which only some is open, a target that holds only
 * blocks, a price on incoherence, and an energy that is given. */
#include "support/grid_fixture.h"
#include "synth/start.h"

#include <stdlib.h>

enum { SOURCE = 96, WIDTH = 42, HEIGHT = 34, PATCH = 5, SEED = 7 };

/* The target is cut from the source at TRUE_CORNER. The start is right but for a square. */
static const spot TRUE_CORNER = {24, 16}, WRONG_CORNER = {41, 37};
static const rect HOLE = {8, 8, 16, 16};

static void assert_spot(spot found, spot expected)
{
    assert_int_equal(found.x, expected.x);
    assert_int_equal(found.y, expected.y);
}

static bool holds(rect part, int x, int y)
{
    return x >= part.x && x < part.x + part.width && y >= part.y && y < part.y + part.height;
}

static fsy_image levels_in(int width, int height, rect part, int levels)
{
    fsy_image image = picture_blank(width, height, 1, FSY_U8);
    picture_fill(image, part, (float)levels / 255);
    return image;
}

static fsy_image shifted_field(int width, int height, int spacing, spot corner)
{
    fsy_image field = picture_blank(width, height, 4, FSY_F32);
    FOR_EACH_PIXEL (x, y, field)
        put_match(field, (spot){x, y}, (spot){corner.x + spacing * x, corner.y + spacing * y});
    return field;
}

/* All pictures are flat, so every match has an error of 0. */
static grid_fixture *flat_fixture(void **state, grid_spec spec)
{
    fsy_image source = picture_blank(SOURCE, SOURCE, 1, FSY_U8);
    fsy_guide guide = {source, picture_blank(WIDTH, HEIGHT, 1, FSY_U8), .weight = 1};
    grid_fixture *fixture = fixture_open(state, job_of(source, &guide), spec);
    fixture->twin.image = picture_blank(fixture->grid.width, fixture->grid.height, 1, FSY_U8);
    return fixture;
}

static const gpu_texture *lend(grid_fixture *fixture, fsy_image image)
{
    return fixture->uploads[fixture->upload_count++] = gpu_upload(fixture->gpu, "rig", &image, 0);
}

static void open_only(grid_fixture *fixture, fsy_image open_levels)
{
    usage_close(&fixture->grid);
    grid_close(&fixture->grid);
    fixture->target.open_levels = lend(fixture, open_levels);
    fixture->grid = grid_open(&fixture->synthesis, fixture->twin.spec);
    usage_open(&fixture->grid);
    fixture_upload(fixture);
}

static void assert_open_tiles(gpu *gpu, const gpu_texture *closed, rect open)
{
    fsy_image tiles = picture_of_texture(gpu, closed);
    FOR_EACH_PIXEL (x, y, tiles)
        assert_near(sample_at(tiles, x, y, 0), !holds(open, x, y), 0);
}

static void expect_tiles(void **state, grid_spec spec, int levels, rect searched, rect read)
{
    grid_fixture *fixture = flat_fixture(state, spec);
    open_only(fixture, levels_in(WIDTH, HEIGHT, (rect){8, 12, 1, 1}, levels));
    assert_open_tiles(fixture->gpu, fixture->grid.settled, searched);
    assert_open_tiles(fixture->gpu, fixture->grid.unread_tiles, read);
    fixture_close(fixture);
}

/* The open pixel is node 8, 12 of the finest grid, and node 4, 6 of the next. */
static void a_tile_is_searched_if_it_holds_an_open_node_and_read_if_it_is_near_one(void **state)
{
    const grid_spec fine = {0, false, 3, 0, 1, 1}, blocks = {0, true, 5, 0, 1, 1},
                    coarse = {1, false, 3, 0, 1, 1};
    expect_tiles(state, fine, 1, (rect){2, 3, 1, 1}, (rect){1, 2, 2, 2});
    expect_tiles(state, blocks, 1, (rect){1, 1, 1, 1}, (rect){0, 1, 2, 1});
    expect_tiles(state, coarse, 2, (rect){1, 1, 1, 1}, (rect){0, 1, 2, 1});
    expect_tiles(state, coarse, 1, (rect){0}, (rect){0});
}

static void only_a_real_change_at_an_open_node_replaces_the_start(void **state)
{
    grid_fixture *fixture = flat_fixture(state, (grid_spec){0, false, 3, 0, 1, 1});
    open_only(fixture, levels_in(WIDTH, HEIGHT, (rect){0, 0, 21, HEIGHT}, 1));
    /* Its odd corner is the detail that a coarser level cannot hold, which rounds it to 6, 11. */
    fsy_image start = shifted_field(WIDTH, HEIGHT, 1, (spot){11, 21});
    fixture->target.start_field = lend(fixture, start);
    fsy_image coarse = shifted_field(WIDTH / 2, HEIGHT / 2, 1, (spot){6, 11});
    put_match(coarse, (spot){2, 2}, (spot){8 + 1, 13 - 1});
    put_match(coarse, (spot){4, 2}, (spot){10, 13 + 2});
    put_match(coarse, (spot){10, 2}, (spot){30, 30}); /* its right half is closed */
    grid_start_field(&fixture->grid, lend(fixture, coarse), 1, 1);

    fsy_image field = fixture_field(fixture);
    FOR_EACH_PIXEL (x, y, field) {
        spot expected = twin_match(start, (spot){x, y});
        if (holds((rect){8, 4, 2, 2}, x, y))
            expected = (spot){20 + x % 2, 30 + y % 2};
        if (holds((rect){20, 4, 1, 2}, x, y))
            expected = (spot){60, 60 + y % 2};
        assert_spot(twin_match(field, (spot){x, y}), expected);
    }
    fixture_close(fixture);
}

static fsy_image propagate_past_a_stray(grid_fixture *fixture, spot stray, float coherence)
{
    fixture->twin.field = shifted_field(WIDTH, HEIGHT, 1, TRUE_CORNER);
    put_match(fixture->twin.field, stray, WRONG_CORNER);
    fixture->settings.levels[0].coherence = coherence;
    fixture_upload(fixture);
    search_propagate(&fixture->grid, NULL, 1, SEED);
    return fixture_field(fixture);
}

static void coherence_brings_a_stray_match_into_line_if_it_is_open(void **state)
{
    const spot stray = {10, 10};
    grid_fixture *fixture = flat_fixture(state, (grid_spec){0, false, 3, 0, 1, 1});
    assert_spot(twin_match(propagate_past_a_stray(fixture, stray, 0), stray), WRONG_CORNER);

    /* The stray continues none of its eight neighbours, and each of them all but one. */
    fsy_image field = propagate_past_a_stray(fixture, stray, 80);
    FOR_EACH_PIXEL (x, y, field) {
        int across = abs(x - stray.x), down = abs(y - stray.y);
        bool is_neighbour = across + down == 1 || (across == 2 && down == 2);
        assert_spot(twin_match(field, (spot){x, y}), (spot){TRUE_CORNER.x + x, TRUE_CORNER.y + y});
        assert_near(sample_at(field, x, y, 2), is_neighbour ? 10 : 0, 1e-4);
    }
    assert_near(sample_at(field, stray.x, stray.y, 3), -80, 1e-4);

    /* Its tile is open, so the node itself must know that it is not. */
    open_only(fixture, levels_in(WIDTH, HEIGHT, (rect){9, 10, 1, 1}, 1));
    assert_spot(twin_match(propagate_past_a_stray(fixture, stray, 80), stray), WRONG_CORNER);
    fixture_close(fixture);
}

typedef struct mending {
    bool is_in_blocks;
    int level_count;
    rect open; /* in pixels */
    float usual_energy;
} mending;

static spot started_match(int x, int y)
{
    spot corner = holds(HOLE, x, y) ? WRONG_CORNER : TRUE_CORNER;
    return (spot){corner.x + x, corner.y + y};
}

/* Runs the whole search from the start with the hole, and returns the field. */
static fsy_image mend(void **state, mending how)
{
    gpu *gpu = test_gpu(state);
    int spacing = 1 + how.is_in_blocks, width = WIDTH / spacing, height = HEIGHT / spacing;
    fsy_image source = picture_clouds(SOURCE, SOURCE, 1);
    fsy_image pictures[] = {source, picture_blank(width, height, 3, FSY_U8),
                            picture_blank(width, height, 4, FSY_F32),
                            picture_blank(width, height, 1, FSY_U8)};
    FOR_EACH_PIXEL (x, y, pictures[1]) {
        spot at = {spacing * x, spacing * y};
        for (int c = 0; c < 3; c++)
            put_sample(pictures[1], x, y, c,
                       sample_at(source, TRUE_CORNER.x + at.x, TRUE_CORNER.y + at.y, c));
        put_match(pictures[2], (spot){x, y}, started_match(at.x, at.y));
        put_sample(pictures[3], x, y, 0, holds(how.open, at.x, at.y) * how.level_count / 255.0);
    }
    gpu_texture *textures[COUNT_OF(pictures)];
    for (int i = 0; i < COUNT_OF(pictures); i++)
        textures[i] = gpu_upload(gpu, "rig", &pictures[i], 0);

    synth_plane plane = {textures[0], 3};
    synth_source *packed = synth_source_create(gpu, &(synth_example){{plane}, {plane}, 1});
    synth_target target = {WIDTH,
                           HEIGHT,
                           {textures[1]},
                           .start_field = textures[2],
                           .open_levels = textures[3],
                           .is_in_blocks = how.is_in_blocks};
    synth_settings settings = {.guide_weights = {1, 1, 1},
                               .usual_energy = how.usual_energy,
                               .patch_size = PATCH,
                               .level_count = how.level_count,
                               .field_only = true,
                               .seed = SEED};
    for (int level = 0; level < how.level_count; level++)
        settings.levels[level] = (synth_level_plan){16, 4, 1, .only_mends = true};
    synth_result result;
    assert_ok(synth_run(gpu, packed, &target, &settings, &result));
    fsy_image field = picture_of_texture(gpu, result.field);
    synth_result_release(gpu, &result);
    synth_source_destroy(gpu, packed);
    for (int i = 0; i < COUNT_OF(textures); i++)
        gpu_release(gpu, &textures[i]);
    return field;
}

/* The hole's right part stays closed, and so stays wrong. So does the border, where patches are cut
 * off and the true match need not be the best. */
static void expect_mended(void **state, bool is_in_blocks, int level_count, float usual_energy)
{
    const rect open = {4, 4, 14, 24};
    int spacing = 1 + is_in_blocks;
    fsy_image field = mend(state, (mending){is_in_blocks, level_count, open, usual_energy});
    assert_int_equal(field.width, WIDTH / spacing);
    assert_int_equal(field.height, HEIGHT / spacing);
    FOR_EACH_PIXEL (x, y, field) {
        spot at = {spacing * x, spacing * y}, truth = {TRUE_CORNER.x + at.x, TRUE_CORNER.y + at.y};
        assert_spot(twin_match(field, (spot){x, y}),
                    holds(open, at.x, at.y) ? truth : started_match(at.x, at.y));
    }
}

static void a_run_mends_what_is_open_and_keeps_the_rest(void **state)
{
    expect_mended(state, false, 1, 0);
    expect_mended(state, false, 2, 0);
}

static void a_target_of_blocks_gives_a_match_to_the_pixel_for_each(void **state)
{
    expect_mended(state, true, 1, 0);
    expect_mended(state, true, 2, 0);
}

static void a_usual_energy_brings_the_lookup_table_without_any_measuring(void **state)
{
    fsy_options options = fsy_default_options();
    options.stage = fsy_device(*state)->stage;
    options.profile = true;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    assert_ok(gpu_enter(session->gpu));
    void *profiled = session;
    expect_mended(&profiled, true, 2, 0);
    assert_ok(gpu_leave(session->gpu));
    assert_int_equal(pass_timing(session, "lookup scatter").count, 0);
    assert_ok(gpu_enter(session->gpu));
    expect_mended(&profiled, true, 2, 100);
    assert_ok(gpu_leave(session->gpu));
    assert_true(pass_timing(session, "lookup scatter").count > 0);
    assert_int_equal(pass_timing(session, "energy sample").count, 0);
    fsy_close(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_tile_is_searched_if_it_holds_an_open_node_and_read_if_it_is_near_one),
        in_both_stages(only_a_real_change_at_an_open_node_replaces_the_start),
        in_both_stages(coherence_brings_a_stray_match_into_line_if_it_is_open),
        in_both_stages(a_run_mends_what_is_open_and_keeps_the_rest),
        in_both_stages(a_target_of_blocks_gives_a_match_to_the_pixel_for_each),
        in_both_stages(a_usual_energy_brings_the_lookup_table_without_any_measuring),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
