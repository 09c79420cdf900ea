/* A movie too long for its scratch file must still give the right frame for any order of reads. */
#include "cli/support/shot.h"
#include "io/movie/cache.h"
#include "io/movie/encode.h"

#define FRAMES 20
#define FIRST 2
#define FRAME_BYTES ((int64_t)SHOT_WIDTH * SHOT_HEIGHT * 3)

static int frames_decoded;

static bool count_frame(G_GNUC_UNUSED GError **error)
{
    frames_decoded++;
    return true;
}

static movie_cache *open_movie(int frames_that_fit)
{
    movie_format format = {shot_flat(0), {25, 1}, {1, 1}};
    g_autoptr(movie_encoder) encoder =
        movie_encoder_new("a.mkv", ".", &format, &(movie_source){0}, (movie_encoding){0}, NULL);
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    assert_true(movie_encoder_check(encoder, notes, NULL));
    assert_true(movie_encoder_start(encoder, ".", NULL));
    for (uint32_t index = 0; index < FRAMES; index++) {
        fsy_image frame = shot_flat(index);
        g_autoptr(GBytes) packed =
            movie_encoder_pack(encoder, (int)index, &frame, &(io_colour){0}, NULL);
        assert_true(movie_encoder_add(encoder, packed, NULL));
    }
    assert_true(movie_encoder_finish(encoder, NULL));

    movie_cache_setup setup = {".", frames_that_fit * FRAME_BYTES, FIRST, 2 * FRAMES, count_frame};
    movie_cache *cache = movie_cache_open("a.mkv", &setup, notes, NULL);
    assert_non_null(cache);
    assert_int_equal(movie_cache_count(cache), FRAMES);
    frames_decoded = 0;
    return cache;
}

static void read_run(movie_cache *cache, int from, int to)
{
    int step = to < from ? -1 : 1;
    for (int index = from; index != to + step; index += step) {
        g_auto(fsy_image) frame = {0};
        assert_true(movie_cache_read(cache, index, &frame, NULL));
        assert_true(cli_distance(frame, shot_flat((uint32_t)index)) == 0);
    }
}

static void frames_that_fit_are_decoded_once(G_GNUC_UNUSED void **state)
{
    g_autoptr(movie_cache) cache = open_movie(FRAMES - FIRST);
    movie_cache_reserve(cache, 2 * FRAMES);
    read_run(cache, FRAMES - 1, FIRST);
    assert_int_equal(frames_decoded, 0);
}

static void a_longer_movie_is_decoded_once_a_pass(G_GNUC_UNUSED void **state)
{
    g_autoptr(movie_cache) cache = open_movie(3);
    read_run(cache, FIRST, FRAMES - 1);
    assert_int_equal(frames_decoded, FRAMES);
    movie_cache_reserve(cache, 7);
    read_run(cache, 8, FIRST);
    read_run(cache, 14, 8);
    read_run(cache, 8, FRAMES - 1);
    assert_int_equal(frames_decoded, 2 * FRAMES);
    read_run(cache, 13, 12); /* just past what is kept */
    read_run(cache, FRAMES - 1, FRAMES - 1);
    assert_int_equal(frames_decoded, 3 * FRAMES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(frames_that_fit_are_decoded_once),
        cli_test(a_longer_movie_is_decoded_once_a_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
