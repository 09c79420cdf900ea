/* Tests of the program as a user runs it. Each test works in a fresh temporary folder, which is
 * the current one, and everything that these functions return is freed when the test ends. */
#ifndef TESTS_CLI_H
#define TESTS_CLI_H

#include "io/base/file.h"
#include "io/image/image.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#define cli_test(function) cmocka_unit_test_setup_teardown(function, cli_set_up, cli_tear_down)
int cli_set_up(void **state);
int cli_tear_down(void **state);

typedef struct cli_result {
    int status; /* the exit status, or 128 + the signal */
    const char *out, *err;
} cli_result;

/* Runs $BUILD/fragsynth. The arguments are split as a shell would, with nothing expanded;
 * leading NAME=value words go to the environment. */
cli_result cli_run(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Asserts status 0. */
cli_result cli_ok(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Asserts status 1, and that stderr matches `pattern`, a regular expression. */
cli_result cli_fails(const char *pattern, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The program's absolute path, and that of a file in the checkout, such as "data/x.png". */
const char *cli_program(void);
const char *cli_source_path(const char *relative);

/* Whether the program is that for Windows, under Wine. What it prints then comes with slashes. */
bool cli_is_windows(void);

/* A zeroed image, and one of seeded noise. */
fsy_image cli_image(int width, int height, int channels, fsy_depth depth);
fsy_image cli_noise(int width, int height, int channels, fsy_depth depth, uint32_t seed);

/* Writing makes missing folders. A `size` of -1 means a string. */
void cli_write_image(const char *path, fsy_image image);
void cli_write_file(const char *path, const void *bytes, gssize size);
fsy_image cli_read_image(const char *path);
const char *cli_read_file(const char *path, size_t *size);

bool cli_exists(const char *path);
int cli_count_files(const char *folder); /* hidden ones too */
bool cli_same_files(const char *path, const char *other);

/* The mean distance between samples, in grey levels of 255. Asserts the same size and channels. */
double cli_distance(fsy_image image, fsy_image other);

void cli_assert_matches(const char *text, const char *pattern);

#endif
