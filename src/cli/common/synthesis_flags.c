#include "cli/common/synthesis_flags.h"

#define MOST_UNIFORMITY 1e9
#define PARAM(field) offsetof(fsy_params, field)

static bool flag_patch_size(const flag *flag, char **values, void *field, GError **error)
{
    if (!flag_int(flag, values, field, error))
        return false;
    return *(int *)field % 2 != 0 || io_fail(error, "%s is even; use an odd size", values[0]);
}

static bool flag_seed(G_GNUC_UNUSED const flag *flag, char **values, void *field, GError **error)
{
    guint64 seed;
    if (!g_ascii_string_to_unsigned(values[0], 10, 0, UINT32_MAX, &seed, NULL))
        return io_fail(error, "'%s' is not a whole number from 0 to %u", values[0], UINT32_MAX);
    *(uint32_t *)field = (uint32_t)seed;
    return true;
}

const flag synthesis_flags[] = {
    {"preset", FSY_PRESET_NAMES, "Trades time against quality []", flag_choice, PARAM(preset)},
    {"uniformity", "U", "Higher uses all parts of the style more evenly []", flag_float,
     PARAM(uniformity), 0, MOST_UNIFORMITY},
    {"patchsize", "N", "Odd side of a patch; larger keeps larger marks []", flag_patch_size,
     PARAM(patch_size), 3, FSY_MAX_PATCH_SIZE},
    {"pyramidlevels", "N", "Levels from coarse to fine [the most that fit]", flag_int,
     PARAM(levels), 1, G_MAXINT},
    {"searchvoteiters", "N", "Rounds of search and vote at each level []", flag_int,
     PARAM(effort.rounds), 0, FSY_MAX_EFFORT},
    {"patchmatchiters", "N", "Search effort in each round []", flag_int, PARAM(effort.searches), 0,
     FSY_MAX_EFFORT},
    {"stopthreshold", "N", "A pixel rests once its patch changes by fewer grey levels []", flag_int,
     PARAM(effort.stop_threshold), 0, G_MAXINT},
    {"extrapass3x3", NULL, "Polishes the finest level with 3x3 patches", flag_switch,
     PARAM(extra_pass_3x3)},
    {"vote", "plain|weighted", "weighted favours the better matches, and is sharper []",
     flag_choice, PARAM(vote)},
    {"seed", "N", "Another number gives another result []", flag_seed, PARAM(seed)},
    {0},
};
