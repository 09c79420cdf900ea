/* The motion cache: its packing, its rounding, and what a render does with it. */
#include "clip/cache.h"
#include "clip/packing.h"
#include "support/motion_table.h"
#include "support/video_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const scene SHOT = {64, 48, .pan = {0.7f, -0.3f}, .glide = {-1.2f, 0.4f}, .radius = 12};
enum { LAST = 3 };
enum { FLOWS = 2, DRAFTS = 1 }; /* the entries of a step */

static void any_field_survives_packing_and_none_is_read_past_its_end(void **state)
{
    (void)state;
    const float steps[4] = {1.0f / 64, 0, 2, 0};
    uint32_t seed = 1;
    for (int trial = 0; trial < 60; trial++) {
        fsy_image field, back;
        assert_ok(fsy_image_alloc(&field, 1 + trial, 1 + trial % 5, 1 << trial % 3, FSY_F32));
        assert_ok(fsy_image_alloc(&back, field.width, field.height, field.channels, FSY_F32));
        for (size_t i = 0; i < fsy_image_bytes(&field) / sizeof(float); i++) {
            seed = seed * 1664525u + 1013904223u;
            float step = steps[i % (size_t)field.channels], *sample = (float *)field.pixels + i;
            *sample = (float)((int32_t)seed >> (8 + trial % 24)) * step;
            if (step == 0)
                memcpy(sample, &seed, sizeof seed);
        }
        uint8_t *bytes = calloc(clip_most_packed_bytes(&field) + CLIP_PACKING_SLACK, 1);
        uint8_t *end = clip_pack(&field, steps, bytes);
        assert_true((size_t)(end - bytes) <= clip_most_packed_bytes(&field));
        assert_ptr_equal(clip_unpack(bytes, end, steps, &back), end);
        assert_same_image(&back, &field);
        assert_null(clip_unpack(bytes, end - 1, steps, &back));
        free(bytes);
        fsy_image_free(&field);
        fsy_image_free(&back);
    }
}

static void an_entry_comes_back_as_it_was_rounded(void **state)
{
    gpu *gpu = test_gpu(state);
    const float values[] = {0.3f, 0.3f, -0.1f, 5, -0.7f, -1e-9f, 1e30f, -2.9f};
    const float rounded[] = {0.25f, 0.3f, 0, 6, -0.75f, -1e-9f, 1 << 22, -2};
    clip clip = {gpu, {.find_motion = motion_table_find, .keep_motion = motion_table_keep}};
    gpu_texture *texture = gpu_acquire(gpu, "values", 2, 1, GPU_RGBA32F);
    clip_entry entry = {7, {{&texture, {0.25f, 0, 0.5f, 2}}}};
    assert_false(clip_cache_fetch(&clip, &entry));
    gpu_write(gpu, texture, values);
    clip_cache_store(&clip, &entry);
    for (int pass = 0; pass < 2; pass++) {
        float found[COUNT_OF(rounded)];
        gpu_read(gpu, texture, found);
        assert_memory_equal(found, rounded, sizeof rounded);
        gpu_clear(gpu, texture);
        assert_true(clip_cache_fetch(&clip, &entry));
    }
    entry.rows[0].steps[0] = 0.5f;
    assert_false(clip_cache_fetch(&clip, &entry));
    gpu_release(gpu, &texture);
    motion_table_empty();
}

static video_fixture *open_cached(void)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->video.find_motion = motion_table_find;
    set->video.keep_motion = motion_table_keep;
    return set;
}

/* Renders with the cache and without, and returns how many entries were made. */
static int count_made(void **state, fsy_stretch stretch, void (*change)(video_fixture *),
                      int repainted_from)
{
    video_fixture *sets[] = {open_cached(), video_fixture_open(SHOT)};
    motion_table.kept = 0;
    for (int i = 0; i < COUNT_OF(sets); i++) {
        if (change)
            change(sets[i]);
        sets[i]->repainted_from = repainted_from;
        assert_ok(video_fixture_run(state, sets[i], stretch));
    }
    for (int frame = 1; frame <= LAST; frame++)
        assert_same_image(&sets[0]->results[frame], &sets[1]->results[frame]);
    video_fixture_close(sets[0]);
    video_fixture_close(sets[1]);
    return motion_table.kept;
}

static void be_fast(video_fixture *set)
{
    set->params.preset = FSY_PRESET_FAST;
}

static void weigh_edges(video_fixture *set)
{
    set->params.edge_weight *= 2;
}

static void change_seed(video_fixture *set)
{
    set->params.seed++;
}

static void add_masks(video_fixture *set)
{
    set->video.has_masks = true;
}

static void weigh_strokes(video_fixture *set)
{
    set->params.style_weight *= 2;
}

static void give_keys_alpha(video_fixture *set)
{
    set->key_channels = 4;
}

static void lock_camera(video_fixture *set)
{
    set->params.camera = FSY_CAMERA_LOCKED;
}

/* No result may come from the drafts, which stem from other settings each time. */
static void other_settings_keep_the_flow_and_replace_the_drafts(void **state)
{
    const fsy_stretch stretch = stretch_from(1, LAST);
    int made = count_made(state, stretch, NULL, 0);
    void (*const changes[])(video_fixture *) = {weigh_edges, change_seed,     weigh_strokes,
                                                add_masks,   give_keys_alpha, lock_camera};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        assert_int_equal(count_made(state, stretch, changes[i], i % 2), DRAFTS * (LAST - 1));
        assert_int_equal(motion_table.count, made);
    }
    motion_table_empty();
}

static void a_repainted_key_makes_only_the_drafts_again(void **state)
{
    const fsy_stretch stretch = stretch_from(1, LAST);
    int made = count_made(state, stretch, NULL, 0);
    assert_int_equal(made, (FLOWS + DRAFTS) * (LAST - 1));
    assert_int_equal(count_made(state, stretch, NULL, 1), DRAFTS * (LAST - 1));
    assert_int_equal(count_made(state, stretch, be_fast, 0), made);
    motion_table_empty();
}

static video_fixture *render(void **state, video_fixture *set, bool is_draft, int repainted_from)
{
    set->params.is_draft = is_draft;
    set->repainted_from = repainted_from;
    motion_table.kept = 0;
    assert_ok(video_fixture_run(state, set, stretch_from(1, LAST)));
    return set;
}

static void assert_same_results(video_fixture *set, video_fixture *other)
{
    for (int frame = 1; frame <= LAST; frame++)
        assert_same_image(&set->results[frame], &other->results[frame]);
    video_fixture_close(set);
    video_fixture_close(other);
}

static void a_draft_with_nothing_to_recall_searches_and_keeps_only_its_flow(void **state)
{
    video_fixture *draft = render(state, open_cached(), true, 0);
    assert_int_equal(motion_table.kept, FLOWS * (LAST - 1));
    assert_same_results(draft, render(state, video_fixture_open(SHOT), true, 0));
    motion_table_empty();
}

/* A search would answer to the seed and the weights. */
static void a_draft_lays_new_paint_where_the_last_render_found_its_own(void **state)
{
    video_fixture_close(render(state, open_cached(), false, 0));
    video_fixture *draft = render(state, open_cached(), true, 1), *other = open_cached();
    assert_int_equal(motion_table.kept, 0);
    video_fixture *final = render(state, video_fixture_open(SHOT), false, 1);
    assert_true(video_fixture_error(draft, LAST) < video_fixture_error(final, LAST) + 1);
    video_fixture_close(final);
    change_seed(other);
    weigh_strokes(other);
    assert_same_results(draft, render(state, other, true, 1));
    motion_table_empty();
}

static void damage_table(void)
{
    fsy_blob first = motion_table.blobs[0];
    motion_table.blobs[0] = motion_table.blobs[1];
    motion_table.blobs[1] = first;
    for (int i = 2; i < motion_table.count; i++) {
        fsy_blob *blob = &motion_table.blobs[i];
        if (i % 2)
            blob->size = blob->size * (size_t)(i - 3) / (size_t)motion_table.count;
        else
            ((uint8_t *)blob->bytes)[(size_t)(i * i * i) % blob->size] ^= 4;
    }
}

static void a_draft_does_without_damaged_entries(void **state)
{
    video_fixture_close(render(state, open_cached(), false, 0));
    damage_table();
    assert_same_results(render(state, open_cached(), true, 0),
                        render(state, video_fixture_open(SHOT), true, 0));
    motion_table_empty();
}

static void damaged_and_mixed_up_entries_are_made_again(void **state)
{
    const fsy_stretch stretch = stretch_between(0, LAST);
    int made = count_made(state, stretch, NULL, LAST);
    assert_int_equal(made, motion_table.count);
    damage_table();
    assert_int_equal(count_made(state, stretch, NULL, LAST), made);
    assert_int_equal(count_made(state, stretch, NULL, LAST), 2 * DRAFTS * (LAST - 1));
    motion_table_empty();
}

static void only_the_step_of_a_lost_flow_is_searched_again(void **state)
{
    const fsy_stretch stretch = stretch_from(0, LAST);
    int made = count_made(state, stretch, NULL, 0);
    motion_table.blobs[0].size = 0;
    assert_int_equal(count_made(state, stretch, NULL, 0), FLOWS + DRAFTS * LAST);
    /* From another key the same frames have the same flow, but drafts of their own. */
    assert_int_equal(count_made(state, stretch_from(1, LAST), NULL, 0), DRAFTS * (LAST - 1));
    assert_int_equal(motion_table.count, made + DRAFTS * (LAST - 1));
    motion_table_empty();
}

static void a_resumed_walk_leaves_no_drafts(void **state)
{
    video_fixture *set = open_cached();
    fsy_stretch stretch = stretch_from(0, LAST);
    set->video.checkpoint_interval = LAST - 1;
    assert_ok(video_fixture_run(state, set, stretch));
    assert_non_null(set->checkpoint.bytes);
    motion_table_empty();
    stretch.resume = set->checkpoint;
    assert_ok(video_fixture_run(state, set, stretch));
    assert_int_equal(motion_table.kept, 2);
    video_fixture_close(set);
    motion_table_empty();
}

static void filling_spares_a_walk_either_way_its_flow(void **state)
{
    int from_empty = count_made(state, stretch_from(LAST, 0), NULL, 0);
    motion_table_empty();
    video_fixture *set = open_cached();
    fsy_clip clip = fsy_default_clip();
    clip.last = LAST;
    assert_ok(fsy_fill_motion(*state, &set->video, NULL, &clip));
    assert_int_equal(motion_table.kept, 2 * LAST);
    assert_int_equal(count_made(state, stretch_from(LAST, 0), NULL, 0), from_empty - 2 * LAST);
    set->video.keep_motion = NULL;
    assert_fails(fsy_fill_motion(*state, &set->video, NULL, &clip), FSY_BAD_ARGUMENT,
                 "keep_motion");
    video_fixture_close(set);
    motion_table_empty();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_field_survives_packing_and_none_is_read_past_its_end),
        in_both_stages(an_entry_comes_back_as_it_was_rounded),
        in_both_stages(a_repainted_key_makes_only_the_drafts_again),
        in_both_stages(a_draft_lays_new_paint_where_the_last_render_found_its_own),
        in_fragment_stage(a_draft_with_nothing_to_recall_searches_and_keeps_only_its_flow),
        in_fragment_stage(a_draft_does_without_damaged_entries),
        in_fragment_stage(other_settings_keep_the_flow_and_replace_the_drafts),
        in_fragment_stage(damaged_and_mixed_up_entries_are_made_again),
        in_fragment_stage(only_the_step_of_a_lost_flow_is_searched_again),
        in_fragment_stage(a_resumed_walk_leaves_no_drafts),
        in_fragment_stage(filling_spares_a_walk_either_way_its_flow),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
