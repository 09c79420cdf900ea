/* Writes .ebs projects for tests. */
#ifndef TESTS_EBS_FILE_H
#define TESTS_EBS_FILE_H

#include "io/frames/ebs.h"

/* The project of a new user of the app: two keys, 0 and 4, whose intervals both span 0 to 4. */
ebs_project ebs_sample(ebs_interval intervals[2]);

/* A bound that equals its key is switched off, with junk in its place, as the app does it.
 * The optional part is there unless `detail` is 0. */
GBytes *ebs_file(const ebs_project *project);

#endif
