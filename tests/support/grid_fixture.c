#include "support/grid_fixture.h"

#include "base/binary_mask.h"
#include "still/still.h"
#include "synth/usage.h"

#include <stdlib.h>

static gpu_texture *upload(grid_fixture *grid_fixture, const fsy_image *image, int first_channel)
{
    if (first_channel >= image->channels)
        return NULL;
    return grid_fixture->uploads[grid_fixture->upload_count++] =
               gpu_upload(grid_fixture->gpu, "rig", image, first_channel);
}

static void load_target(grid_fixture *grid_fixture, int width, int height)
{
    const fsy_job *job = &grid_fixture->job;
    synth_target *target = &grid_fixture->target;
    *target = (synth_target){width, height, .wraps = job->tile};
    for (int i = 0; i < job->guide_count; i++) {
        const fsy_image *modulation = &job->guides[i].modulation;
        target->guides[i] = upload(grid_fixture, &job->guides[i].target, 0);
        target->modulation[i] = plane_of_image(upload(grid_fixture, modulation, 0), modulation, 0);
    }
    if (job->target_mask.pixels)
        target->wanted = (synth_mask){upload(grid_fixture, &job->target_mask, 0),
                                      (float)binary_mask_marked_share(&job->target_mask)};
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        target->initial[i] = upload(grid_fixture, &job->initial, 4 * i);
}

static void load_weights(grid_fixture *grid_fixture)
{
    const fsy_job *job = &grid_fixture->job;
    for (int c = 0; c < job->style.channels; c++)
        grid_fixture->settings.style_weights[c] =
            job->style_channel_weights ? job->style_channel_weights[c]
                                       : job->style_weight / (float)job->style.channels;
    float *weight = grid_fixture->settings.guide_weights;
    for (int i = 0; i < job->guide_count; i++)
        for (int c = 0; c < job->guides[i].source.channels; c++)
            *weight++ = job->guides[i].weight / (float)job->guides[i].source.channels;
}

void put_match(fsy_image field, spot node, spot match)
{
    put_sample(field, node.x, node.y, 0, match.x);
    put_sample(field, node.x, node.y, 1, match.y);
}

/* Half of the nodes continue a neighbour's match, so that proposals repeat as in a real field. */
static void scramble_field(const twin_grid *twin)
{
    uint32_t luck = 7;
    fsy_image field = twin->field, style = twin->job->style;
    int step = twin->spec.in_blocks ? 2 : 1;
    FOR_EACH_PIXEL (x, y, field) {
        int down = draw_between(&luck, 0, 1);
        spot match = twin_match(field, (spot){x - !down, y - down});
        match = (spot){match.x + step * !down, match.y + step * down};
        for (bool redraws = draw_between(&luck, 0, 1); redraws || !twin_is_allowed(twin, match);
             redraws = false) {
            match.x = draw_between(&luck, 0, style.width);
            match.y = draw_between(&luck, 0, style.height);
        }
        put_match(field, (spot){x, y}, match);
        put_sample(field, x, y, 2, draw_between(&luck, 0, 1000));
    }
}

static void replace(gpu *gpu, gpu_texture **texture, const fsy_image *image, int first_channel)
{
    gpu_release(gpu, texture);
    *texture = gpu_upload(gpu, "rig", image, first_channel);
}

void fixture_upload(grid_fixture *grid_fixture)
{
    replace(grid_fixture->gpu, &grid_fixture->grid.field.front, &grid_fixture->twin.field, 0);
    replace(grid_fixture->gpu, &grid_fixture->grid.usage.use.front, &grid_fixture->twin.usage, 0);
    for (int i = 0; i < grid_fixture->grid.style_planes; i++)
        replace(grid_fixture->gpu, &grid_fixture->grid.image[i], &grid_fixture->twin.image, 4 * i);
}

static void start_twin(grid_fixture *grid_fixture)
{
    const grid *grid = &grid_fixture->grid;
    const gpu_texture *usage = grid->usage.use.front;
    fsy_image style = grid_fixture->job.style;
    grid_fixture->twin = (twin_grid){
        .job = &grid_fixture->job,
        .spec = grid->spec,
        .field = picture_noise(grid->width, grid->height, 4, FSY_F32, 11),
        .image = picture_noise(grid->width, grid->height, style.channels, style.depth, 12),
        .usage = picture_noise(usage->width, usage->height, 1, FSY_F32, 13),
        .usage_shift = grid->usage.shift,
    };
    scramble_field(&grid_fixture->twin);
    fixture_upload(grid_fixture);
}

grid_fixture *fixture_open(void **state, fsy_job job, grid_spec spec)
{
    grid_fixture *grid_fixture = calloc(1, sizeof *grid_fixture);
    grid_fixture->gpu = test_gpu(state);
    for (int i = 0; i < job.guide_count; i++)
        grid_fixture->guides[i] = job.guides[i];
    job.guides = grid_fixture->guides;
    grid_fixture->job = job;

    fsy_params params = one_level(spec.patch_size);
    params.levels += spec.level + spec.in_blocks;
    checked_job checked;
    assert_ok(check_job(&job, &params, &checked));
    kept_source_load(grid_fixture->gpu, &checked, &grid_fixture->source);
    load_target(grid_fixture, checked.width, checked.height);
    grid_fixture->settings = (synth_settings){
        .patch_size = spec.patch_size, .safe_x = checked.safe_x, .safe_y = checked.safe_y};
    checked_job_free(&checked);
    load_weights(grid_fixture);
    assert_ok(gpu_status(grid_fixture->gpu));

    grid_fixture->synthesis = synthesis_begin(grid_fixture->gpu, grid_fixture->source.packed,
                                              &grid_fixture->target, &grid_fixture->settings);
    grid_fixture->grid = grid_open(&grid_fixture->synthesis, spec);
    usage_open(&grid_fixture->grid);
    start_twin(grid_fixture);
    return grid_fixture;
}

void fixture_close(grid_fixture *grid_fixture)
{
    usage_close(&grid_fixture->grid);
    grid_close(&grid_fixture->grid);
    synthesis_end(&grid_fixture->synthesis);
    kept_source_release(grid_fixture->gpu, &grid_fixture->source);
    while (grid_fixture->upload_count > 0)
        gpu_release(grid_fixture->gpu, &grid_fixture->uploads[--grid_fixture->upload_count]);
    free(grid_fixture);
}

enum { SOURCE_WIDTH = 61, SOURCE_HEIGHT = 53, TARGET_WIDTH = 43, TARGET_HEIGHT = 37 };

static fsy_image source_noise(int channels, fsy_depth depth, uint32_t seed)
{
    return picture_noise(SOURCE_WIDTH, SOURCE_HEIGHT, channels, depth, seed);
}

static fsy_image target_noise(int channels, fsy_depth depth, uint32_t seed)
{
    return picture_noise(TARGET_WIDTH, TARGET_HEIGHT, channels, depth, seed);
}

static fsy_guide noise_guide(int channels, fsy_depth depth, float weight)
{
    return (fsy_guide){source_noise(channels, depth, 2 + depth),
                       target_noise(channels, depth, 5 + depth), .weight = weight};
}

static fsy_job with_masks(fsy_job job)
{
    job.source_mask = picture_mask(SOURCE_WIDTH, SOURCE_HEIGHT, (rect){21, 13, 9, 14});
    picture_fill(job.source_mask, (rect){47, 41, 1, 1}, 1);
    job.target_mask = picture_mask(TARGET_WIDTH, TARGET_HEIGHT, (rect){0, 0, 23, 19});
    picture_fill(job.target_mask, (rect){35, 31, 1, 1}, 1);
    job.initial = target_noise(job.style.channels, job.style.depth, 9);
    return job;
}

static grid_fixture *layered_fixture(void **state)
{
    static const float weights[] = {0.1f, 0.2f, 0, 0.4f, 0.5f, 0.3f};
    fsy_guide guides[] = {noise_guide(1, FSY_U8, 2), noise_guide(3, FSY_F32, 0.5f),
                          noise_guide(2, FSY_U16, 3)};
    guides[0].modulation = target_noise(1, FSY_U8, 20);
    guides[2].modulation = target_noise(2, FSY_U8, 21);
    fsy_job job = job_of(source_noise(COUNT_OF(weights), FSY_U8, 1), guides);
    job.guide_count = COUNT_OF(guides);
    job.style_channel_weights = weights;
    return fixture_open(state, job, (grid_spec){1, true, 9, 2e5f, 0.4f, 1});
}

grid_fixture *fixture_of_kind(void **state, fixture_kind kind)
{
    fsy_guide guide = noise_guide(3, FSY_U8, 2);
    if (kind == FIXTURE_PLAIN)
        return fixture_open(state, job_of(source_noise(3, FSY_U8, 1), &guide),
                            (grid_spec){0, false, 5, 1e5f, 1, 1});
    if (kind == FIXTURE_LAYERED_BLOCKS)
        return layered_fixture(state);
    if (kind == FIXTURE_MASKED_BLOCKS)
        return fixture_open(state, with_masks(job_of(source_noise(2, FSY_F32, 1), &guide)),
                            (grid_spec){1, true, 3, 1e4f, 0.5f, 0.5f});
    fsy_job job = with_masks(job_of(source_noise(1, FSY_U16, 1), NULL));
    job.tile = true;
    return fixture_open(state, job, (grid_spec){0, false, 3, 3e4f, 1, 0.25f});
}

void on_every_fixture(void **state, void (*check)(grid_fixture *grid_fixture))
{
    for (fixture_kind kind = 0; kind < FIXTURE_KINDS; kind++) {
        grid_fixture *grid_fixture = fixture_of_kind(state, kind);
        check(grid_fixture);
        fixture_close(grid_fixture);
    }
}

fsy_image fixture_field(const grid_fixture *grid_fixture)
{
    return picture_of_texture(grid_fixture->gpu, grid_fixture->grid.field.front);
}

fsy_image fixture_image(const grid_fixture *grid_fixture)
{
    fsy_image image = picture_at_depth(grid_fixture->twin.image, grid_fixture->twin.image.depth);
    for (int i = 0; i < grid_fixture->grid.style_planes; i++)
        gpu_read_image(grid_fixture->gpu, grid_fixture->grid.image[i], &image, 4 * i);
    return image;
}

fsy_image read_jumps(gpu *gpu, const gpu_texture *texture)
{
    fsy_image jumps = picture_blank(texture->width, texture->height, 2, FSY_F32);
    uint32_t *words = picture_blank(texture->width, texture->height, 1, FSY_F32).pixels;
    gpu_read(gpu, texture, words);
    FOR_EACH_PIXEL (x, y, jumps) {
        int word = (int)words[y * jumps.width + x];
        put_match(jumps, (spot){x, y}, (spot){word & 0xffff, word >> 16});
    }
    return jumps;
}
