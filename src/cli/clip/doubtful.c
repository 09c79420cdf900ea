#include "cli/clip/doubtful.h"

#include "cli/common/phrases.h"
#include "cli/common/report.h"

#define MOST_RUNS_NAMED 20

static int compare_frames(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void doubtful_note(GArray *frames, const char *cure)
{
    g_array_sort(frames, compare_frames);
    const int *numbers = (const int *)(void *)frames->data;
    g_autoptr(GString) list = g_string_new(NULL);
    guint at = 0;
    for (int runs = 0; at < frames->len && runs < MOST_RUNS_NAMED; runs++, at++) {
        int first = numbers[at];
        while (at + 1 < frames->len && numbers[at + 1] == numbers[at] + 1)
            at++;
        g_string_append_printf(list, "%s%d", runs ? ", " : "", first);
        if (numbers[at] > first)
            g_string_append_printf(list, "-%d", numbers[at]);
    }
    if (frames->len > 0)
        report_note("%s, with an object hidden or unsure: %s%s. If one is wrong, draw a %s for it",
                    say_count(frames->len, "doubtful frame").text, list->str,
                    at < frames->len ? " and more" : "", cure);
}
