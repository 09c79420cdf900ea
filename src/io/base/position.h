/* Drones and dashboard cameras write where they are into subtitles and comments. */
#ifndef IO_BASE_POSITION_H
#define IO_BASE_POSITION_H

#include <stdbool.h>

/* Whether it has what looks like a latitude and a longitude. It need not be UTF-8. */
bool text_tells_position(const char *text);

#endif
