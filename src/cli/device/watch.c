#include "cli/device/watch.h"

#include "cli/device/dump.h"
#include "cli/device/preview.h"

struct watch {
    fsy_session *session;
    dump *dump;
    preview *preview;
};

static bool observe(void *user, const fsy_view *view)
{
    const watch *self = user;
    /* A video is watched frame by frame, without the levels of each frame's synthesis. */
    bool is_wanted = view->frame < 0 || view->level < 0;
    if (self->dump && is_wanted && view->is_final)
        dump_view(self->dump, view);
    return !self->preview || preview_update(self->preview, is_wanted ? view : NULL);
}

watch *watch_start(fsy_session *session, bool previews, int window, const char *dump_dir,
                   GError **error)
{
    watch *self = g_new0(watch, 1);
    self->session = session;
    if (previews && !(self->preview = preview_open(window, error)))
        (void)io_blame(error, "-preview");
    else if (dump_dir && !(self->dump = dump_start(dump_dir, error)))
        (void)io_blame(error, "-dump");
    else if (io_check(fsy_observe(session, observe, self), error))
        return self;
    watch_finish(self, NULL);
    return NULL;
}

bool watch_finish(watch *self, GError **error)
{
    fsy_observe(self->session, NULL, NULL);
    if (self->preview)
        preview_close(self->preview);
    bool dumped = !self->dump || dump_finish(self->dump, error) || io_blame(error, "-dump");
    g_free(self);
    return dumped;
}
