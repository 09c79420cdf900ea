/* SMPTE timecode, as io_tags holds it. */
#ifndef IO_IMAGE_TIMECODE_H
#define IO_IMAGE_TIMECODE_H

#include "io/image/tags.h"

bool timecode_is_valid(const char *timecode);

/* Whether it is valid, and one that a clip of `rate` frames a second can have. */
bool timecode_suits(const char *timecode, double rate);

/* Counts on, or back, by that many frames of a clip of `rate` frames a second. It wraps at 24
 * hours. What is not a timecode becomes empty. */
void timecode_advance(char timecode[IO_TIMECODE_CAPACITY], double rate, int64_t frames);

#endif
