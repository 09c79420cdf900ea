/* A user's program, which uses only what the manual of a release has shown.
 *
 *   client                 calls each library, and fails if a result is wrong
 *   client END_IS_KEY SIZE resumes the stretch from 0 to 9 from the file state0, in a folder of
 *                          raw pixels (frameN, keyN) and blobs of SIZE bytes (blobN), and
 *                          writes resultN
 */
#include <ebsynth.h>
#include <fragsynth.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 56, HEIGHT = 24, LAST_FRAME = 9, BYTES = WIDTH * HEIGHT * 3, MOST_BYTES = 1 << 20 };

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *condition)
{
    if (holds)
        return;
    fprintf(stderr, "not so: %s\n%s\n", condition, fsy_error_message());
    exit(EXIT_FAILURE);
}

static FILE *open_numbered(const char *name, int number, const char *mode)
{
    char path[32];
    snprintf(path, sizeof path, "%s%d", name, number);
    FILE *file = fopen(path, mode);
    EXPECT(file != NULL);
    return file;
}

static fsy_blob load(const char *name, int number, void *room)
{
    FILE *file = open_numbered(name, number, "rb");
    fsy_blob blob = {room, fread(room, 1, MOST_BYTES, file)};
    fclose(file);
    return blob;
}

static bool store(const char *name, int number, fsy_blob blob)
{
    FILE *file = open_numbered(name, number, "wb");
    size_t written = fwrite(blob.bytes, 1, blob.size, file);
    return fclose(file) == 0 && written == blob.size;
}

static bool read_input(void *user, const fsy_request *request, fsy_image *image)
{
    *image = (fsy_image){WIDTH, HEIGHT, 3, FSY_U8, user};
    return load(request->input == FSY_INPUT_KEY ? "key" : "frame", request->frame, user).size ==
           BYTES;
}

/* The release promised blobs of one size in a stretch, so that they can be slots of one file. */
static size_t blob_size;

static bool spool(void *user, int frame, fsy_blob blob)
{
    (void)user;
    EXPECT(blob.size == blob_size);
    return store("blob", frame, blob);
}

static bool fetch(void *user, int frame, fsy_blob *blob)
{
    *blob = load("blob", frame, user);
    return true;
}

static bool print_step(void *user, int steps_done, int step_count)
{
    (void)user;
    return printf("%d/%d\n", steps_done, step_count) > 0;
}

static void resume(fsy_session *session, bool end_is_key)
{
    static uint8_t lent[MOST_BYTES], state[MOST_BYTES];
    fsy_video video = fsy_default_video();
    video.width = WIDTH;
    video.height = HEIGHT;
    video.user = lent;
    video.read = read_input;
    video.spool = spool;
    video.fetch = fetch;
    video.progress = print_step;
    fsy_video_params params = fsy_default_video_params();
    fsy_clip clip = fsy_default_clip();
    clip.last = LAST_FRAME;
    clip.keys = (int[]){0, LAST_FRAME};
    clip.key_count = 1 + end_is_key;
    clip.resume = load("state", 0, state);
    fsy_render *render;
    EXPECT(fsy_render_open(session, &video, &params, &clip, &render) == FSY_OK);
    for (const fsy_frame *frame;;) {
        EXPECT(fsy_render_next(render, &frame) == FSY_OK);
        if (!frame)
            break;
        EXPECT(store("result", frame->number, (fsy_blob){frame->image.pixels, BYTES}));
    }
    fsy_render_close(render);
}

/* With the style as its own guide, the best picture is the style. */
static void paint_through_ebsynth(uint8_t *style)
{
    static uint8_t painted[BYTES];
    float weights[] = {1, 1, 1}, heavy[] = {100, 100, 100};
    EXPECT(ebsynthBackendAvailable(EBSYNTH_BACKEND_AUTO));
#ifdef EBSYNTH_WITH_ERROR
    static float errors[WIDTH * HEIGHT];
    float *middle = &errors[HEIGHT / 2 * WIDTH + WIDTH / 2];
    *middle = -1;
#endif
    ebsynthRun(EBSYNTH_BACKEND_AUTO, 3, 3, WIDTH, HEIGHT, style, style, WIDTH, HEIGHT, style, NULL,
               weights, heavy, 0, 5, EBSYNTH_VOTEMODE_PLAIN, 2, (int[]){6, 6}, (int[]){4, 4},
               (int[]){0, 0}, 0, NULL, painted
#ifdef EBSYNTH_WITH_ERROR
               ,
               errors);
    EXPECT(*middle >= 0);
#else
    );
#endif
    int same = 0;
    for (int i = 0; i < BYTES; i++)
        same += painted[i] == style[i];
    EXPECT(same > BYTES / 2);
}

static void use_each_part(fsy_session *session)
{
    static uint8_t pixels[BYTES];
    uint32_t noise = 1;
    for (int i = 0; i < BYTES; i++)
        pixels[i] = (uint8_t)((noise = noise * 1664525u + 1013904223u) >> 24);
    fsy_image picture = {WIDTH, HEIGHT, 3, FSY_U8, pixels}, made = {0};
    paint_through_ebsynth(pixels);

    fsy_job job = fsy_default_job();
    job.style = picture;
    job.guides = &(fsy_guide){picture, picture, .weight = 100};
    job.guide_count = 1;
    fsy_params params = fsy_default_params();
    fsy_result result = fsy_default_result();
    EXPECT(fsy_synthesize(session, &job, &params, &result) == FSY_OK);
    EXPECT(result.image.width == WIDTH && result.image.channels == 3);
    fsy_image_free(&result.image);

    fsy_step steps[] = {fsy_default_step(), fsy_default_step()};
    steps[0].kind = steps[1].kind = FSY_STEP_ROTATE;
    steps[0].degrees = 90;
    steps[1].degrees = 270;
    fsy_filter_job filter = fsy_default_filter_job();
    filter.input = picture;
    filter.steps = steps;
    filter.step_count = 2;
    EXPECT(fsy_filter(session, &filter, &made) == FSY_OK);
    EXPECT(memcmp(made.pixels, pixels, BYTES) == 0);
    fsy_image_free(&made);

    fsy_recipe recipe = fsy_default_recipe(FSY_RECIPE_TEXTURE);
    recipe.input = picture;
    recipe.width = recipe.height = 16;
    EXPECT(fsy_run_recipe(session, &recipe, NULL, &made) == FSY_OK && made.width == 16);
    fsy_image_free(&made);

    fsy_flow_params flow_params = fsy_default_flow_params();
    fsy_flow_result flow = fsy_default_flow_result();
    flow.forward = &made;
    EXPECT(fsy_flow(session, &picture, &picture, &flow_params, &flow) == FSY_OK);
    EXPECT(made.channels == 2 && made.depth == FSY_F32);
    fsy_image_free(&made);
}

int main(int count, char **words)
{
    fsy_options options = fsy_default_options();
    fsy_session *session;
    EXPECT(fsy_open(&options, &session) == FSY_OK);
    EXPECT(fsy_device(session)->max_side >= WIDTH);
    if (count == 3) {
        blob_size = strtoul(words[2], NULL, 10);
        resume(session, strcmp(words[1], "1") == 0);
    } else {
        use_each_part(session);
    }
    fsy_close(session);
    return EXIT_SUCCESS;
}
