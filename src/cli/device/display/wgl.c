#include "cli/device/display.h"

#include <windows.h>

/* A laptop's NVIDIA or AMD driver gives its discrete GPU to a program that exports these. */
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

const char display_driver_advice[] = "Install the driver from your GPU's maker";
const bool display_has_other_driver = false;

bool display_open(G_GNUC_UNUSED void (*give_up)(const char *cause), G_GNUC_UNUSED GError **error)
{
    return true;
}

void display_release_context(void)
{
    wglMakeCurrent(NULL, NULL);
}
