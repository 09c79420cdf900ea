#include "cli/device/dump.h"

#include "cli/common/report.h"
#include "cli/device/contact_sheet.h"
#include "io/base/file.h"
#include "io/base/system.h"
#include "io/image/image.h"

#define SHEET_NAME "contact-sheet.png"
#define ANY_NAME "^((frame\\d+|level\\d+|job)-.*\\.png|" SHEET_NAME ")$"

struct dump {
    const char *folder;
    GHashTable *uses; /* of each file name */
    contact_sheet *contact_sheet;
    GError *error;
};

bool dump_check_folder(const char *folder, const overwrite_rule *rule, GError **error)
{
    g_autoptr(system_listing) dir = folder ? system_list(folder, NULL) : NULL;
    if (!dir)
        return true;
    if (!overwrite_check_output(rule, folder, error))
        return io_prefix_error(error, "-dump");
    g_autoptr(GRegex) names = g_regex_new(ANY_NAME, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    for (const char *name; (name = system_next_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match(names, name, 0, NULL) && !overwrite_check_output(rule, path, error))
            return io_prefix_error(error, "-dump");
    }
    return true;
}

dump *dump_start(const char *folder, GError **error)
{
    if (!io_make_folder(folder, error))
        return NULL;
    dump *self = g_new0(dump, 1);
    self->folder = folder;
    self->uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->contact_sheet = contact_sheet_new();
    return self;
}

static char *place_of(const fsy_view *view)
{
    if (view->frame >= 0)
        return g_strdup_printf("frame%04d", view->frame);
    return view->level >= 0 ? g_strdup_printf("level%d", view->level) : g_strdup("job");
}

/* How often this name has come up, as it does in each job of a batch. */
static int count_use(dump *self, const char *name)
{
    int *uses = g_hash_table_lookup(self->uses, name);
    if (!uses) {
        uses = g_new0(int, 1);
        g_hash_table_insert(self->uses, g_strdup(name), uses);
    }
    return ++*uses;
}

static bool write_picture(const dump *self, const char *name, const fsy_image *picture,
                          GError **error)
{
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    return io_write_image(path, picture, error);
}

void dump_view(dump *self, const fsy_view *view)
{
    if (self->error)
        return;
    g_autofree char *place = place_of(view);
    g_autofree char *stem = g_strdup_printf("%s-%s", place, view->name);
    int use = count_use(self, g_strdelimit(stem, " ", '-'));
    g_autofree char *suffix = use > 1 ? g_strdup_printf("-%d", use) : g_strdup("");
    g_autofree char *name = g_strconcat(stem, suffix, ".png", NULL);
    /* A frame comes up again in a second sweep, and a level in a second job. */
    g_autofree char *row = g_strconcat(place, view->frame < 0 ? suffix : "", NULL);
    g_autofree char *column = g_strconcat(view->name, view->frame < 0 ? "" : suffix, NULL);

    g_auto(fsy_image) picture = {0};
    fsy_image thumbnail;
    if (io_check(fsy_draw_view(view, 0, &picture), &self->error) &&
        write_picture(self, name, &picture, &self->error) &&
        io_check(fsy_draw_view(view, SHEET_THUMBNAIL_SIDE, &thumbnail), &self->error))
        contact_sheet_add(self->contact_sheet, row, view->frame, column, thumbnail);
}

static bool write_sheet(const dump *self, GError **error)
{
    if (g_hash_table_size(self->uses) == 0) {
        report_note("-dump: the job had nothing to show");
        return true;
    }
    g_auto(fsy_image) picture = {0};
    return contact_sheet_draw(self->contact_sheet, &picture, error) &&
           write_picture(self, SHEET_NAME, &picture, error);
}

bool dump_finish(dump *self, GError **error)
{
    bool written = !self->error && write_sheet(self, &self->error);
    if (!written)
        g_propagate_error(error, self->error);
    contact_sheet_free(self->contact_sheet);
    g_hash_table_destroy(self->uses);
    g_free(self);
    return written;
}
