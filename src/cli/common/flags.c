#include "cli/common/flags.h"

#include "io/frames/pattern.h"

#include <math.h>
#include <string.h>

bool parse_int(const char *text, int low, int high, int *value, GError **error)
{
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, low, high, &number, NULL))
        return io_fail(error, "'%s' is not a whole number from %d to %d", text, low, high);
    *value = (int)number;
    return true;
}

bool parse_float(const char *text, double low, double high, float *value, GError **error)
{
    char *rest;
    double number = g_ascii_strtod(text, &rest);
    if (rest == text || *rest)
        return io_fail(error, "'%s' is not a number%s", text,
                       *rest == ',' ? "; write decimals with a point" : "");
    if (!isfinite(number))
        return io_fail(error, "'%s' is not a finite number", text);
    if (number < low || number > high)
        return io_fail(error, "'%s' is %s; use %g to %g", text,
                       number < 0 && low >= 0 ? "negative" : "out of range", low, high);
    *value = (float)number;
    return true;
}

/* Two numbers from `low` to `high`, with one of `separators` between them. */
static bool parse_pair(const char *text, const char *separators, int low, int high, int *first,
                       int *second)
{
    g_auto(GStrv) parts = g_strsplit_set(text, separators, 2);
    return g_strv_length(parts) == 2 && parse_int(parts[0], low, high, first, NULL) &&
           parse_int(parts[1], low, high, second, NULL);
}

bool flag_switch(G_GNUC_UNUSED const flag *flag, G_GNUC_UNUSED char **values, void *field,
                 G_GNUC_UNUSED GError **error)
{
    *(bool *)field = true;
    return true;
}

bool flag_text(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    *(const char **)field = values[0];
    return *values[0] || io_fail(error, "the name is empty");
}

bool flag_int(const flag *flag, char **values, void *field, GError **error)
{
    return parse_int(values[0], (int)flag->low, (int)flag->high, field, error);
}

bool flag_float(const flag *flag, char **values, void *field, GError **error)
{
    return parse_float(values[0], flag->low, flag->high, field, error);
}

bool flag_choice(const flag *flag, char **values, void *field, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(flag->values, "|", -1);
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(values[0], choices[i]) == 0) {
            *(int *)field = i;
            return true;
        }
    }
    return io_fail(error, "'%s' is not one of %s", values[0], flag->values);
}

bool flag_range(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    range found = {.given = true};
    /* Either number may be negative, as in -5--1. */
    const char *dash = *values[0] ? strchr(values[0] + 1, '-') : NULL;
    g_autofree char *first =
        dash ? g_strndup(values[0], (size_t)(dash - values[0])) : g_strdup(values[0]);
    if (!parse_int(first, MIN_FRAME_NUMBER, MAX_FRAME_NUMBER, &found.first, NULL) ||
        !parse_int(dash ? dash + 1 : first, MIN_FRAME_NUMBER, MAX_FRAME_NUMBER, &found.last, NULL))
        return io_fail(error, "'%s' is not a range such as 1-100", values[0]);
    if (found.last < found.first)
        return io_fail(error, "'%s' ends before it starts", values[0]);
    *(range *)field = found;
    return true;
}

bool flag_shard(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    int number, count;
    if (!parse_pair(values[0], "/", 0, MAX_FRAME_NUMBER, &number, &count) || count == 0 ||
        number > count)
        return io_fail(error, "'%s' is not a shard such as 2/8, with I from 1 to N", values[0]);
    *(shard *)field = (shard){(number + count - 1) % count, count};
    return true;
}

bool flag_size(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    size2 *size = field;
    return parse_pair(values[0], "xX", 1, FSY_MAX_SIDE, &size->width, &size->height) ||
           io_fail(error, "'%s' is not a size such as 640x480, with sides from 1 to %d", values[0],
                   FSY_MAX_SIDE);
}

bool shard_has(shard shard, int item)
{
    return shard.count == 0 || item % shard.count == shard.index;
}

int flag_value_count(const flag *flag)
{
    int count = 0;
    for (const char *word = flag->values; word; word = strchr(word + 1, ' '))
        count++;
    return count;
}
