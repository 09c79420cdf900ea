/* A clip's cuts: those that the user listed, and those that were found. */
#ifndef CLI_CLIP_INPUT_CUTS_H
#define CLI_CLIP_INPUT_CUTS_H

#include "cli/clip/input/inputs.h"

bool cuts_check_listed(const clip_inputs *clip, const cut_choice *cuts, GError **error);

/* Fills the clip's list. `finder` has seen all needed frames, or is NULL. */
void cuts_gather(clip_inputs *clip, const GArray *listed, const fsy_cut_finder *finder);

/* Tells the user of those that were found. */
void cuts_note(const clip_inputs *clip, const clip_request *request);

#endif
