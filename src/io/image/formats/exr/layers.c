#include "io/image/formats/exr/layers.h"

#include <math.h>
#include <string.h>

#define NONE (-1)
#define MOST_LISTED 24

/* The first of these that a layer has in full is what it gives. */
static const struct {
    const char *channels[5];
    bool is_colour;
} known_sets[] = {
    {{"R", "G", "B"}, true},
    {{"red", "green", "blue"}, true},
    {{"X", "Y", "Z", "W"}},
    {{"X", "Y", "Z"}},
    {{"U", "V", "W"}},
    {{"X", "Y"}},
    {{"U", "V"}},
    {{"R", "G"}},
    {{"red", "green"}},
    {{"Y"}, true},
};

/* What programs call the finished picture. Blender's compositor comes before its render. */
static const char *const main_layers[] = {"rgba", "Composite.Combined", "Combined", "beauty",
                                          "rgb"};

static char *layer_of(const exr_channel *channel)
{
    const char *dot = strrchr(channel->name, '.');
    return g_strndup(channel->name, dot ? (size_t)(dot - channel->name) : 0);
}

static const char *last_part(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/* A loose match ignores letter case, and may leave out leading parts of the name. */
static bool matches(const char *name, const char *wanted, bool loosely)
{
    size_t length = strlen(name), wanted_length = strlen(wanted);
    if (!loosely || wanted_length > length)
        return g_str_equal(name, wanted);
    const char *tail = name + length - wanted_length;
    return (tail == name || tail[-1] == '.') && g_ascii_strcasecmp(tail, wanted) == 0;
}

/* The first channel that matches, or whose layer does. `rival` is one of another name. */
static int find(const exr_channel *channels, const char *wanted, bool as_layer, bool loosely,
                int *rival)
{
    int found = NONE;
    g_autofree char *found_name = NULL;
    *rival = NONE;
    for (int i = 0; channels[i].name; i++) {
        g_autofree char *name = as_layer ? layer_of(&channels[i]) : g_strdup(channels[i].name);
        if (!matches(name, wanted, loosely))
            continue;
        if (found == NONE) {
            found = i;
            found_name = g_steal_pointer(&name);
        } else if (!g_str_equal(name, found_name)) {
            *rival = i;
        }
    }
    return found;
}

static bool same_layer(const exr_channel *a, const exr_channel *b)
{
    size_t length = (size_t)(last_part(a->name) - a->name);
    return a->part == b->part && length == (size_t)(last_part(b->name) - b->name) &&
           strncmp(a->name, b->name, length) == 0;
}

/* Adds the channel of that name from the layer that `member` is in. */
static bool add_sibling(const exr_channel *channels, int member, const char *name,
                        exr_choice *choice)
{
    for (int i = 0; channels[i].name; i++) {
        if (same_layer(&channels[i], &channels[member]) &&
            g_ascii_strcasecmp(last_part(channels[i].name), name) == 0) {
            choice->picks[choice->count++] = (exr_pick){i, 1};
            return true;
        }
    }
    return false;
}

static exr_choice whole_layer(const exr_channel *channels, int member)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_sets); i++) {
        exr_choice choice = {.is_colour = known_sets[i].is_colour};
        const char *const *name = known_sets[i].channels;
        while (*name && add_sibling(channels, member, *name, &choice))
            name++;
        if (*name)
            continue;
        choice.has_alpha = choice.is_colour && (add_sibling(channels, member, "A", &choice) ||
                                                add_sibling(channels, member, "alpha", &choice));
        return choice;
    }
    exr_choice all = {0};
    for (int i = 0; channels[i].name && all.count < FSY_MAX_CHANNELS; i++)
        if (same_layer(&channels[i], &channels[member]))
            all.picks[all.count++] = (exr_pick){i, 1};
    return all;
}

static bool is_chosen(const exr_choice *choice, int channel)
{
    for (int i = 0; choice && i < choice->count; i++)
        if (choice->picks[i].channel == channel)
            return true;
    return false;
}

char *exr_list_layers(const exr_channel *channels, const exr_choice *except)
{
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *list = g_string_new(NULL);
    for (int i = 0; channels[i].name; i++) {
        if (is_chosen(except, i))
            continue;
        g_autofree char *layer = layer_of(&channels[i]);
        g_autofree char *name = g_utf8_make_valid(*layer ? layer : channels[i].name, -1);
        if (g_hash_table_add(listed, g_strdup(name)) && g_hash_table_size(listed) <= MOST_LISTED)
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", name);
    }
    if (g_hash_table_size(listed) > MOST_LISTED)
        g_string_append_printf(list, " and %u more", g_hash_table_size(listed) - MOST_LISTED);
    return g_string_free(list, FALSE);
}

static bool ask_for_name(const exr_channel *channels, const char *problem, GError **error)
{
    g_autofree char *layers = exr_list_layers(channels, NULL);
    return io_fail(error, "%s; after the path, put a colon and one of: %s", problem, layers);
}

/* Adds what `name` means: a layer or a channel, exactly if it can be, and else loosely. */
static bool add_named(const exr_channel *channels, const char *name, float factor,
                      exr_choice *choice, bool *is_layer, GError **error)
{
    for (int attempt = 0; attempt < 4; attempt++) {
        *is_layer = attempt % 2 == 0;
        int rival, found = find(channels, name, *is_layer, attempt >= 2, &rival);
        if (found == NONE)
            continue;
        if (rival != NONE)
            return io_fail(error, "'%s' fits both %s and %s; give more of the name", name,
                           channels[found].name, channels[rival].name);
        exr_choice added = *is_layer ? whole_layer(channels, found) : (exr_choice){{{found}}, 1};
        if (choice->count + added.count > FSY_MAX_CHANNELS)
            return io_fail(error, "over %d channels are named", FSY_MAX_CHANNELS);
        choice->is_colour = choice->count == 0 && added.is_colour;
        choice->has_alpha = choice->count == 0 && added.has_alpha;
        for (int i = 0; i < added.count; i++) {
            bool is_alpha = added.has_alpha && i == added.count - 1;
            choice->picks[choice->count++] =
                (exr_pick){added.picks[i].channel, is_alpha ? 1 : factor};
        }
        return true;
    }
    g_autofree char *problem = g_strdup_printf("it has no layer or channel '%s'", name);
    return ask_for_name(channels, problem, error);
}

/* Cuts "*2" from the end of an item. */
static bool take_factor(char *item, float *factor, GError **error)
{
    char *star = strrchr(item, '*'), *end;
    *factor = 1;
    if (!star)
        return true;
    double value = g_ascii_strtod(star + 1, &end);
    if (end == star + 1 || *end || !(fabs(value) <= G_MAXFLOAT))
        return io_fail(error, "'%s' is not a factor, such as *0.5", star);
    *factor = (float)value;
    *star = '\0';
    return true;
}

/* Channels that are named one by one are colour if they spell what their layer gives. */
static void recognise_colour(const exr_channel *channels, exr_choice *choice)
{
    exr_choice layer = whole_layer(channels, choice->picks[0].channel);
    if (choice->count != layer.count && choice->count != layer.count - layer.has_alpha)
        return;
    for (int i = 0; i < choice->count; i++)
        if (choice->picks[i].channel != layer.picks[i].channel)
            return;
    choice->is_colour = layer.is_colour;
    choice->has_alpha = layer.has_alpha && choice->count == layer.count;
}

static bool choose_named(const exr_channel *channels, const char *name, exr_choice *choice,
                         bool *is_one_layer, GError **error)
{
    int rival;
    *choice = (exr_choice){0};
    if (find(channels, name, true, true, &rival) != NONE) /* it may hold a comma or a star */
        return add_named(channels, name, 1, choice, is_one_layer, error);
    g_auto(GStrv) items = g_strsplit(name, ",", -1);
    for (char **item = items; *item; item++) {
        float factor;
        if (!take_factor(g_strstrip(*item), &factor, error))
            return false;
        if (!*g_strstrip(*item))
            return ask_for_name(channels, "a name is missing", error);
        if (!add_named(channels, *item, factor, choice, is_one_layer, error))
            return false;
    }
    *is_one_layer &= !items[1];
    recognise_colour(channels, choice);
    return true;
}

static bool has_one_layer(const exr_channel *channels)
{
    for (const exr_channel *channel = channels; channel->name; channel++)
        if (!same_layer(channel, channels))
            return false;
    return true;
}

static bool choose_main(const exr_channel *channels, exr_choice *choice, GError **error)
{
    int rival, found = find(channels, "", true, false, &rival);
    if (found != NONE && !whole_layer(channels, found).is_colour)
        found = NONE;
    for (size_t i = 0; found == NONE && i < G_N_ELEMENTS(main_layers); i++)
        found = find(channels, main_layers[i], true, true, &rival);
    bool has_parts = false;
    for (const exr_channel *channel = channels; channel->name; channel++)
        has_parts |= channel->part != channels->part;
    if (found == NONE &&
        (has_one_layer(channels) || (has_parts && whole_layer(channels, 0).is_colour)))
        found = 0;
    if (found == NONE)
        return ask_for_name(channels, "it has no main picture", error);
    *choice = whole_layer(channels, found);
    return true;
}

bool exr_choose_picture(const exr_channel *channels, const char *name, exr_choice *choice,
                        GError **error)
{
    bool is_layer = true;
    if (name && *name ? !choose_named(channels, name, choice, &is_layer, error)
                      : !choose_main(channels, choice, error))
        return false;
    /* Otherwise the second channel would be taken for alpha. */
    if (is_layer && choice->count == 2 && !choice->has_alpha)
        choice->picks[choice->count++] = (exr_pick){EXR_ZEROS};
    return true;
}

static bool choose_unnamed_motion(const exr_channel *channels, int step, exr_choice *choice,
                                  GError **error)
{
    int rival, found = find(channels, step > 0 ? "forward" : "backward", true, true, &rival);
    if (found == NONE)
        found = find(channels, "Vector", true, true, &rival);
    if (rival != NONE || (found == NONE && !has_one_layer(channels)))
        return ask_for_name(channels, "say which layer holds the motion", error);
    *choice = whole_layer(channels, MAX(found, 0));
    return true;
}

bool exr_choose_motion(const exr_channel *channels, const char *name, int step, exr_choice *choice,
                       GError **error)
{
    bool is_layer = true;
    if (name && *name ? !choose_named(channels, name, choice, &is_layer, error)
                      : !choose_unnamed_motion(channels, step, choice, error))
        return false;
    if (is_layer ? choice->count < 2 : choice->count != 2)
        return io_fail(error, "motion takes two channels, not %d", choice->count);
    exr_pick *picks = choice->picks;
    g_autofree char *layer = is_layer ? layer_of(&channels[picks->channel]) : g_strdup("");
    if (matches(layer, step > 0 ? "backward" : "forward", true))
        return io_fail(error, "'%s' is the motion to the %s frame; give it to %s", layer,
                       step > 0 ? "previous" : "next", step > 0 ? "-backflow" : "-flow");
    /* Blender's has the way to the previous frame, then that from the next. Both count y up. */
    bool is_blenders = choice->count == 4 && matches(layer, "Vector", true);
    if (is_blenders && step > 0) {
        float factor = -picks[0].factor;
        picks[0] = (exr_pick){picks[2].channel, factor};
        picks[1] = (exr_pick){picks[3].channel, factor};
    }
    if (is_blenders || matches(layer, step > 0 ? "forward" : "backward", true))
        picks[1].factor *= -1;
    choice->count = 2;
    choice->is_colour = choice->has_alpha = false;
    return true;
}
