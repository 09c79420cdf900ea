#include "cli/batch/file.h"
#include "cli/batch/pipeline.h"

static bool run(void *settings, char **operands, device *device, GError **error)
{
    if (!operands[0])
        return io_fail(error, "name the file of jobs, or - for standard input");
    job_source source;
    if (!job_file_open(&source, operands[0], error))
        return false;
    const common_settings defaults = {.run = *(run_settings *)settings, .device = *device};
    bool ok = pipeline_run(&source, &defaults);
    job_file_close(&source);
    return ok;
}

const command batch_command = {
    .name = "batch",
    .summary = "Run many jobs in one process",
    .usage = "FILE\n-",
    .about = "Runs one job a line, from a file or standard input. A line is written as on the\n"
             "command line, with quotes and # comments, but nothing in it is expanded:\n"
             "\n"
             "  -style paint.png -guide a.png b.png -output b_painted.png\n"
             "  -style paint.png -guide a.png %04d.png -output out/%04d.png -range 1-50\n"
             "  filter b.png -edges -output 'edges of b.png'\n"
             "  video -frames clip.mp4 -keys keys/ -output styled.mp4\n"
             "\n"
             "The flags below hold for every line. A job that fails is reported and the rest\n"
             "go on; the exit status is then 1.",
    .settings_size = sizeof(run_settings),
    .groups = (const flag_group[]){{"Light and metadata", float_flags},
                                   {"Sequences and pipelines", run_flags},
                                   {0}},
    .most_operands = 1,
    .run = run,
};
