#include "cli/dispatch/command.h"

#include <stdio.h>

static void print_device(const fsy_device_info *info)
{
    if (info->index == FSY_ANY_DEVICE)
        printf("window: %s\n", info->renderer);
    else
        printf("%d: %s\n", info->index, info->renderer);
    printf("   vendor  %s (%s)\n", info->vendor, info->is_software ? "software" : "GPU");
    printf("   OpenGL  %s\n", info->gl_version);
    printf("   limits  %d pixels a side, %d texture units\n", MIN(info->max_side, FSY_MAX_SIDE),
           info->max_texture_units);
    printf("   stage   auto picks %s, of %s\n",
           info->stage == FSY_STAGE_COMPUTE ? "compute" : "fragment",
           info->has_compute ? "fragment and compute" : "fragment alone");
}

static bool list_egl_device(fsy_options options, int index)
{
    options.device = index;
    fsy_session *session;
    if (fsy_open(&options, &session) != FSY_OK) {
        printf("%d: unusable: %s\n", index, fsy_error_message());
        return false;
    }
    print_device(fsy_device(session));
    fsy_close(session);
    return true;
}

static bool run(void *settings, char **operands, device *device, GError **error)
{
    (void)settings, (void)operands;
    device->options.stage = FSY_STAGE_AUTO;
    device->unwatched = true;
    bool found = false;
    if (device->context != CONTEXT_GLUT && device->options.device == FSY_ANY_DEVICE) {
        for (int index = 0; index < fsy_device_count(); index++)
            found |= list_egl_device(device->options, index);
    }
    if (found)
        return true;
    if (!device_open(device, error))
        return false;
    print_device(fsy_device(device->session));
    return true;
}

const command devices_command = {
    .name = "devices",
    .summary = "List the devices, with their OpenGL version, limits and stage",
    .usage = "",
    .about = "Lists what EGL offers, best first; -device takes the number. Where EGL has\n"
             "nothing, or with -context glut, it shows the device behind a freeglut window.",
    .groups = (const flag_group[]){{0}},
    .run = run,
};
