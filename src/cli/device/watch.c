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

static bool start_parts(watch *self, const device *device, GError **error)
{
    if (device->preview) {
        self->preview = preview_open(device->window, error);
        if (!self->preview)
            return io_blame(error, "-preview");
    }
    if (device->dump_dir) {
        self->dump = dump_start(device->dump_dir, error);
        if (!self->dump)
            return io_blame(error, "-dump");
    }
    return io_check(fsy_observe(self->session, observe, self), error);
}

watch *watch_start(const device *device, GError **error)
{
    watch *self = g_new0(watch, 1);
    self->session = device->session;
    if (start_parts(self, device, error))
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
