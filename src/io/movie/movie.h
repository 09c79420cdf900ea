/* Movies in and out, as raw frames through ffmpeg. */
#ifndef IO_MOVIE_MOVIE_H
#define IO_MOVIE_MOVIE_H

#include "io/movie/contents.h"
#include "io/movie/planes.h"

#define MOVIE_MOST_TRACKS 32
#define MOVIE_NAME_CAPACITY 24

typedef struct ratio {
    int numerator, denominator;
} ratio;

static inline double ratio_value(ratio ratio)
{
    return (double)ratio.numerator / ratio.denominator;
}

typedef struct sound_track {
    int stream; /* its number in the file */
    char codec[MOVIE_NAME_CAPACITY];
} sound_track;

/* How a file that was probed holds its frames and its sound. */
typedef struct movie_storage {
    const movie_contents *contents; /* its decoder's or cache's; NULL for what is no movie */
    int stream;                     /* the picture's */
    bool is_later_stream;           /* and that is not the first of video */
    const char *decoder;            /* the one that reads it whole; NULL for ffmpeg's choice */
    plane_layout layout;            /* as the decoder hands frames over */
    bool is_converted;              /* to that layout, by ffmpeg */
    int converted_from;       /* the matrix that ffmpeg is then to use; 0 for its own choice */
    const char *pixel_format; /* ffmpeg's name for the layout */
    bool is_reshaped;         /* ffmpeg turns or crops it, as the file says */
    int degrees;              /* of that turn, anticlockwise */
    bool is_retimed;          /* ffmpeg by itself would not give each frame once at the rate */
    bool is_uneven, is_interlaced;
    const char *chroma_site; /* ffmpeg's name; NULL where chroma is not halved */
    double origin;           /* seconds on the file's clock, at which ffmpeg starts its own */
    double picture_start, sound_start; /* seconds after that; the latter is NaN if unknown */
    sound_track tracks[MOVIE_MOST_TRACKS];
    int track_count;
} movie_storage;

typedef struct movie_format {
    fsy_image shape;    /* of a frame the right way up, without pixels; 8 or 16 bits */
    ratio rate;         /* frames a second */
    ratio pixel_aspect; /* 0 over 1 if unknown */
    io_tags tags;       /* CICP, range, HDR levels, bits and timecode alone, so nothing to free */
    movie_storage storage;
} movie_format;

/* Reading */

typedef struct movie_decoder movie_decoder;

/* Finds the format, and decodes from the first picture on at a constant rate. What the user should
 * know of the movie is added to `notes`. */
movie_decoder *movie_open(const char *path, movie_format *format, GPtrArray *notes, GError **error);

/* The same for a movie that was opened before. */
movie_decoder *movie_decoder_new(const char *path, const movie_format *format, GError **error);
void movie_decoder_free(movie_decoder *decoder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_decoder, movie_decoder_free)

/* Of a frame in the layout of its storage. */
size_t movie_stored_bytes(const movie_format *format);

/* The next frame in that layout. After false, call only movie_decoder_finish(). */
bool movie_decoder_read(movie_decoder *decoder, void *stored);

/* The same as a picture, which is valid until the next call; or NULL. */
const fsy_image *movie_decoder_next(movie_decoder *decoder);

/* Says whether the frames ended because the movie did. Damage that ffmpeg could pass over is
 * added to `notes`. */
bool movie_decoder_finish(movie_decoder *decoder, GPtrArray *notes, GError **error);

/* Writing */

#define MOVIE_CODEC_NAMES "h264|h265|prores|ffv1|vp9|av1"
#define MOVIE_USUAL_QUALITY 75
#define MOVIE_BEST_QUALITY 100

typedef enum movie_codec {
    MOVIE_USUAL_CODEC, /* the container's, for such frames */
    MOVIE_H264,
    MOVIE_H265,
    MOVIE_PRORES,
    MOVIE_FFV1,
    MOVIE_VP9,
    MOVIE_AV1,
    MOVIE_GIF,
} movie_codec;

typedef struct movie_encoding {
    movie_codec codec;
    int quality; /* from 1 up; 0 for the usual */
} movie_encoding;

typedef struct movie_sound {
    const char *path; /* the movie that it comes from, whose storage the format has; or NULL */
    bool is_excerpt;
    int first_frame, frame_count; /* of an excerpt */
} movie_sound;

/* Takes the usual spellings, such as H.264 and HEVC. */
bool movie_parse_codec(const char *name, movie_codec *codec, GError **error);

/* Whether the extension is that of a movie, though perhaps of a kind that we do not write. */
bool movie_has_extension(const char *path);

/* Those that we write, for g_free(). */
char *movie_list_extensions(void);

/* Refuses a kind that we do not write, or that cannot hold the codec. */
bool movie_check_extension(const char *path, movie_codec codec, GError **error);

typedef struct movie_encoder movie_encoder;

/* Starts to try the codecs on a blank frame, on a thread and in `trial_folder`, so that a movie
 * that cannot be written is known before any frame is made. */
movie_encoder *movie_encoder_new(const char *path, const char *trial_folder,
                                 const movie_format *format, const movie_sound *sound,
                                 movie_encoding encoding, GError **error);
void movie_encoder_free(movie_encoder *encoder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_encoder, movie_encoder_free)

/* Whether it is what a format that differs in no more than its shape and tags would give. */
bool movie_encoder_suits(const movie_encoder *encoder, const movie_format *format);

/* Waits for the trial. What the movie will lose is added to `notes`. */
bool movie_encoder_check(movie_encoder *encoder, GPtrArray *notes, GError **error);

/* After the check. The unfinished movie is kept in `draft_folder`, on the same file system. */
bool movie_encoder_start(movie_encoder *encoder, const char *draft_folder, GError **error);

/* From any thread: a picture of the movie's size, as movie_encoder_add() takes it. */
GBytes *movie_encoder_pack(const movie_encoder *encoder, const fsy_image *frame, GError **error);
bool movie_encoder_add(movie_encoder *encoder, GBytes *packed, GError **error);

/* Only this gives the movie its name. */
bool movie_encoder_finish(movie_encoder *encoder, GError **error);

#endif
