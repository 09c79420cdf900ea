/* IPTC data: the datasets of the Information Interchange Model, such as a caption and a credit. */
#ifndef IO_IMAGE_IPTC_H
#define IO_IMAGE_IPTC_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Datasets of the application record. */
enum { IPTC_TITLE = 5, IPTC_BYLINE = 80, IPTC_COPYRIGHT = 116, IPTC_CAPTION = 120 };

/* The whole datasets at the start of `bytes`, without any preview; NULL if there are none. */
GBytes *iptc_take(const uint8_t *bytes, size_t size);

/* Keeps those that are known to be safe, and returns whether there were others. */
bool iptc_keep_safe(GBytes **iptc);

/* The first such dataset, for g_free(); or NULL. */
char *iptc_find_text(GBytes *iptc, int number);

#endif
