#include "cli/common/phrases.h"

#include "cli/common/report.h"

#define MINUTE 60
#define HOUR 3600
#define MOST_NOTES 5

G_GNUC_PRINTF(1, 2) static phrase say(const char *format, ...)
{
    phrase said;
    va_list values;
    va_start(values, format);
    g_vsnprintf(said.text, sizeof said.text, format, values);
    va_end(values);
    return said;
}

phrase say_frames(int first, int last)
{
    if (first == last)
        return say("frame %d", first);
    return say("frames %d%s%d", first, first < 0 ? " to " : "-", last);
}

phrase say_count(gint64 count, const char *noun)
{
    return say("%" G_GINT64_FORMAT " %s%s", count, noun, count == 1 ? "" : "s");
}

phrase say_duration(double seconds)
{
    int whole = (int)MIN(seconds, INT_MAX);
    if (whole < MINUTE)
        return say("%.1f s", seconds);
    if (whole < HOUR)
        return say("%d min %02d s", whole / MINUTE, whole % MINUTE);
    return say("%d h %02d min", whole / HOUR, whole % HOUR / MINUTE);
}

char *say_numbers(const GArray *numbers)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < numbers->len; i++)
        g_string_append_printf(list, "%s%d", i ? "," : "", g_array_index(numbers, int, i));
    return g_string_free(list, FALSE);
}

static GMutex notes_lock;
static GHashTable *notes_said;

void forget_notes(void)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&notes_lock);
    g_clear_pointer(&notes_said, g_hash_table_unref);
}

void note_once(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&notes_lock);
    if (!notes_said)
        notes_said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_add(notes_said, g_strdup(line)))
        report_note("%s", line);
}

void pass_on_notes(const GPtrArray *notes)
{
    for (guint i = 0; i < MIN(notes->len, MOST_NOTES); i++)
        note_once("%s", (char *)notes->pdata[i]);
    if (notes->len > MOST_NOTES)
        note_once("and %u more such files", notes->len - MOST_NOTES);
}
