/* Turns the plan of each level into the list of phases that a run goes through. */
#ifndef SYNTH_SCHEDULE_H
#define SYNTH_SCHEDULE_H

#include "synth/rounds.h"

typedef struct schedule {
    phase phases[2 * SYNTH_MAX_LEVELS + 2];
    int count;
} schedule;

schedule schedule_for(synthesis *synthesis);

#endif
