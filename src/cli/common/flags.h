/* Table-driven flags. One table gives the parser, -help, the man page and the completion.
 * In the help of a path, {read}, {written} and {movies} become lists of formats. */
#ifndef CLI_COMMON_FLAGS_H
#define CLI_COMMON_FLAGS_H

#include "io/base/error.h"

typedef struct flag flag;

/* Stores `values` in `field`. The strings outlive the command. A message gives the cause alone;
 * the caller puts the flag's name before it. */
typedef bool flag_parser(const flag *flag, char **values, void *field, GError **error);

struct flag {
    const char *name;   /* without dashes; NULL ends a table */
    const char *values; /* a word for each value, as in "SOURCE TARGET"; NULL for a switch */
    const char *help;   /* ends with the default in brackets; a number's or choice's fills "[]" */
    flag_parser *parse;
    size_t offset; /* of the field in the group's struct; 0 hands a parser the whole struct */
    double low, high;
};

typedef struct flag_group {
    const char *title; /* NULL ends a list of groups */
    const flag *flags;
    size_t offset; /* of the group's struct in the command's settings */
} flag_group;

typedef struct range {
    bool given;
    int first, last; /* inclusive */
} range;

/* Item number n, from 0, belongs to the shard whose `index` is n % count. {0, 0} is everything. */
typedef struct shard {
    int index, count;
} shard;

typedef struct size2 {
    int width, height;
} size2;

flag_parser flag_switch; /* bool: sets it */
flag_parser flag_text;   /* const char *: not empty */
flag_parser flag_int;    /* int from `low` to `high` */
flag_parser flag_float;  /* float from `low` to `high` */
flag_parser flag_choice; /* int or enum: the word's place in `values`, as in "plain|weighted" */
flag_parser flag_range;  /* range: "A-B", or "A" alone */
flag_parser flag_shard;  /* shard: "I/N", I from 1 to N; 0 means N, for counters from 0 */
flag_parser flag_size;   /* size2: "WxH" */

/* The whole of `text` must be one finite number from `low` to `high`. */
bool parse_int(const char *text, int low, int high, int *value, GError **error);
bool parse_float(const char *text, double low, double high, float *value, GError **error);

bool shard_has(shard shard, int item);

/* How many words follow the flag. */
int flag_value_count(const flag *flag);

#endif
