#include "support/ebs_file.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Written out from the layout, so that the parser is not checked against its own twin alone. */
static const char by_hand[] = "EBS05\0"
                              "\7\0\0\0v\\[#].j"
                              "\1\0\0\0m"
                              "\1\0\0\0k"
                              "\0"
                              "\0\0\x80\x3f\0\0\x80\x40\xff\xff\xff\xff"
                              "\0\0\x20\x41\0\0\0\x3f\0\xc0\x5a\x45"
                              "\1\0\0\0"
                              "\5\0\0\0\0\1\x63\0\0\0\x2c\1\0\0\3\0\0\0o\\x"
                              "V02\0\3\0\0\0\1\0\0\xc8\x41\0\0\0\0";
#define TAIL_SIZE 17
#define UNKNOWN_FIELD_SIZE 4

static void reads_every_field(G_GNUC_UNUSED void **state)
{
    g_autoptr(ebs_project) project = ebs_parse((const uint8_t *)by_hand, sizeof by_hand - 1, NULL);
    assert_non_null(project);
    assert_string_equal(project->video, "v/[#].j");
    assert_string_equal(project->keys, "k");
    assert_null(project->masks);
    assert_memory_equal(&project->weights, &((ebs_weights){1, 4, 0, 10, 0.5f, 3500}),
                        sizeof(ebs_weights));
    assert_int_equal(project->interval_count, 1);
    assert_int_equal(project->intervals[0].key, 5);
    assert_int_equal(project->intervals[0].first, 5);
    assert_int_equal(project->intervals[0].last, 300);
    assert_string_equal(project->intervals[0].output, "o/x");
    assert_int_equal(project->detail, 3);
    assert_true(project->frame_rate == 25);
}

static void a_cut_off_file_is_refused(G_GNUC_UNUSED void **state)
{
    size_t whole = sizeof by_hand - 1;
    for (size_t size = 0; size < whole - UNKNOWN_FIELD_SIZE; size++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ebs_project) project = ebs_parse((const uint8_t *)by_hand, size, &error);
        assert_int_equal(project != NULL, size == whole - TAIL_SIZE);
        assert_int_equal(project != NULL, error == NULL);
    }
}

static void assert_refused(ebs_project project, const char *cause)
{
    g_autoptr(GBytes) file = ebs_file(&project);
    g_autoptr(GError) error = NULL;
    assert_null(ebs_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &error));
    if (!strstr(error->message, cause))
        fail_msg("'%s' does not say '%s'", error->message, cause);
}

static void damage_is_named(G_GNUC_UNUSED void **state)
{
    ebs_interval intervals[2];
    ebs_project project = ebs_sample(intervals);
    project.weights.mapping = NAN;
    assert_refused(project, "the mapping is nan");
    project = ebs_sample(intervals);
    project.keys = "";
    assert_refused(project, "the keyframe path is empty");
    project.video = "\033[2J";
    assert_refused(project, "the video path holds a control character");
    project = ebs_sample(intervals);
    project.detail = 9;
    assert_refused(project, "the synthesis detail is 9");
    intervals[1].last = 2;
    assert_refused(project, "interval 2 runs from frame 0 to 2, which leaves out its key, 4");
    intervals[0].first = -1;
    assert_refused(project, "interval 1 runs from frame -1");
    project.interval_count = -1;
    assert_refused(project, "the number of intervals is -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_field),
        cmocka_unit_test(a_cut_off_file_is_refused),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
