/* Whole and cut-off files of each kind, as ffmpeg writes them. */
#include "cli/support/shot.h"
#include "io/base/file.h"
#include "io/movie/ffmpeg.h"
#include "io/movie/truncation.h"

#define FRAMES 10
#define CUTS 40

static const struct {
    const char *name, *demuxer, *options;
    int packet_bytes; /* a cut between two packets leaves no sign */
} kinds[] = {
    {"a.mp4", "mov", "-c:v mpeg4 -movflags +faststart"},
    {"a.avi", "avi", "-c:v mjpeg"},
    {"a.ts", "mpegts", "-c:v mpeg2video", 188},
    {"a.m2ts", "mpegts", "-c:v mpeg2video", 192},
    {"a.mpg", "mpeg", "-c:v mpeg2video", 2048},
    {"a.ogv", "ogg", "-c:v libvpx"},
    {"a.gif", "gif", "-c:v gif"},
    {"a.apng", "apng", "-c:v apng"},
    {"a.flv", "flv", "-c:v flv"},
    {"a.wmv", "asf", "-c:v wmv2"},
    {"a.ivf", "ivf", "-c:v libvpx"},
    {"a.mxf", "mxf", "-c:v mpeg2video"},
};

static void write_each_kind(void)
{
    g_autoptr(ffmpeg) writer = ffmpeg_new();
    ffmpeg_add(writer, "-f lavfi -i testsrc2=s=48x32:r=25:d=%dms", 40 * FRAMES);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        ffmpeg_add(writer, "%s %s", kinds[i].options, kinds[i].name);
    assert_true(ffmpeg_start(writer, FFMPEG_READ_FROM, NULL) && ffmpeg_finish(writer, NULL));
}

static void only_a_cut_off_file_is_called_so(G_GNUC_UNUSED void **state)
{
    write_each_kind();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *bytes = NULL;
        gsize size;
        const movie_contents contents = {kinds[i].demuxer};
        assert_true(g_file_get_contents(kinds[i].name, &bytes, &size, NULL));
        if (movie_is_truncated(kinds[i].name, &contents))
            fail_msg("the whole %s", kinds[i].name);
        for (int trial = 0; trial < CUTS; trial++) {
            int kept = g_rand_int_range(random, (int)size / 2, (int)size * 9 / 10);
            kept += kinds[i].packet_bytes && kept % kinds[i].packet_bytes == 0;
            assert_true(io_write_file("cut", bytes, (size_t)kept, NULL));
            if (!movie_is_truncated("cut", &contents))
                fail_msg("%s cut at %d", kinds[i].name, kept);
        }
        /* Any answer will do for a damaged header, if the sanitizers see no fault. */
        for (int trial = 0; trial < CUTS; trial++) {
            bytes[g_rand_int_range(random, 0, 100)] = (char)g_rand_int(random);
            assert_true(io_write_file("cut", bytes, MIN((size_t)trial * trial, size), NULL));
            movie_is_truncated("cut", &contents);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cli_test(only_a_cut_off_file_is_called_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
