#include "base/settings.h"

#include "base/status.h"

fsy_status check_preset(fsy_preset preset)
{
    if ((unsigned)preset <= FSY_PRESET_BEST)
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "the preset %d is unknown", (int)preset);
}

fsy_status check_patch_size(int size)
{
    if (size >= 3 && size <= FSY_MAX_PATCH_SIZE && size % 2 != 0)
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "the patch size is %d; use an odd size from 3 to %d", size,
                       FSY_MAX_PATCH_SIZE);
}
