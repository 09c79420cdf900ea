#include "io/base/error.h"

GQuark io_error_quark(void)
{
    return g_quark_from_static_string("fragsynth-error");
}

bool io_check(fsy_status status, GError **error)
{
    if (status == FSY_OK)
        return true;
    g_set_error_literal(error, IO_ERROR, (int)status,
                        status == FSY_CANCELLED ? fsy_status_name(status) : fsy_error_message());
    return false;
}
