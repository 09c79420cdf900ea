/* Chooses the keys of one shot from its survey. Needs no device. */
#ifndef VIDEO_KEYS_CHOOSE_H
#define VIDEO_KEYS_CHOOSE_H

#include "video/keys/survey.h"

/* Sums over a shot's frames, from which the cost of any set of keys follows, in a fixed amount of
 * memory. */
typedef struct key_tally key_tally;

/* NULL if memory is short. */
key_tally *key_tally_new(void);
void key_tally_free(key_tally *tally);
void key_tally_start(key_tally *tally, int first, int last);

/* Each frame of the shot, in order. */
void key_tally_add(key_tally *tally, int frame, const survey_cell *cells, int count);

/* The best choice of some number of keys. Both measures are in frames' worth of pixels. */
typedef struct key_choice {
    double cost;
    double uncovered; /* the part of the cost that is for what no key shows */
    int frames[];     /* ascending */
} key_choice;

/* For free(), or NULL if memory is short: the best `count` keys, from 1 to the shot's length and
 * FSY_MAX_PICKED. Ask for 1, then 2, and so on. */
key_choice *key_tally_choose(key_tally *tally, int count);

#endif
