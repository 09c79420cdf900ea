/* The ways in which releases have turned a movie into pixels, from the latest. Stored work holds
 * fingerprints of those pixels, so -resume must be able to make them again. */
#ifndef IO_MOVIE_READING_H
#define IO_MOVIE_READING_H

typedef enum movie_reading {
    MOVIE_READ_AS_NOW,
    MOVIE_READ_CENTRED,   /* with chroma always taken to be centre-sited */
    MOVIE_READ_BY_FFMPEG, /* through ffmpeg's quick conversion to RGB */
    MOVIE_READING_COUNT,
} movie_reading;

#endif
