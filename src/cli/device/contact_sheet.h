/* A contact sheet: thumbnails in named rows and columns, in the order that the names come up. */
#ifndef CLI_DEVICE_CONTACT_SHEET_H
#define CLI_DEVICE_CONTACT_SHEET_H

#include "io/base/error.h"

#define SHEET_THUMBNAIL_SIDE 224

typedef struct contact_sheet contact_sheet;

contact_sheet *contact_sheet_new(void);
void contact_sheet_free(contact_sheet *self);

/* Takes over an 8-bit thumbnail. Rows are sorted by their rank. Of many, an evenly spaced few are
 * kept. */
void contact_sheet_add(contact_sheet *self, const char *row, int rank, const char *column,
                       fsy_image thumbnail);

bool contact_sheet_draw(contact_sheet *self, fsy_image *picture, GError **error);

#endif
