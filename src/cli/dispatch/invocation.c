#include "cli/dispatch/invocation.h"

#include <string.h>

#define RUN(field) offsetof(run_settings, field)
#define COMMON(field) offsetof(common_settings, field)
#define NO_BREAK_SPACE "\xc2\xa0"

const flag run_flags[] = {
    {"range", "A-B", "Runs once for each number, which replaces %04d or #### in any path",
     flag_range, RUN(range)},
    {"shard", "I/N", "Runs the I-th of N shares of the jobs; 0/N is the same as N/N", flag_shard,
     RUN(shard)},
    {"skip-existing", NULL, "Passes over a job whose outputs all exist", flag_switch,
     RUN(skip_existing)},
    {"overwrite", NULL,
     "Lets a picture replace one of its inputs, and a clip frames that others made or changed",
     flag_switch, RUN(overwrite)},
    {"dry-run", NULL, "Checks flags, inputs and outputs, and renders nothing", flag_switch,
     RUN(dry_run)},
    {"json", NULL, "Prints a line of JSON for each job", flag_switch, RUN(json)},
    {0},
};

const flag float_flags[] = {
    {"floats", IO_FLOATS_NAMES,
     "Whether files of floats hold linear light [auto: EXR and TIFF do, PFM and NPY do not]",
     flag_choice, RUN(floats.floats)},
    {"alpha", IO_ALPHA_NAMES, "The alpha of files of floats [auto: as their format says]",
     flag_choice, RUN(floats.alpha)},
    {"metadata", IO_METADATA_NAMES,
     "What results keep of their inputs' metadata; safe has no location or serial numbers []",
     flag_choice, RUN(metadata)},
    {0},
};

static const flag clip_job_flags[] = {
    {"overwrite", NULL, "Also replaces frames that someone else made or changed; never an input",
     flag_switch, RUN(overwrite)},
    {"json", NULL, "Prints a line of JSON about the run", flag_switch, RUN(json)},
    {0},
};

static const flag general_flags[] = {
    {"quiet", NULL, "Shows only errors", flag_switch, COMMON(quiet)},
    {"help", NULL, "Shows this text", flag_switch, COMMON(help)},
    {"version", NULL, "Shows the version", flag_switch, COMMON(version)},
    {0},
};

const flag_group *common_groups(const command *command)
{
    static const flag_group groups[] = {
        {"Light and metadata", float_flags, COMMON(run)},
        {"Sequences and pipelines", run_flags, COMMON(run)},
        {"Device and debugging", device_flags, COMMON(device)},
        {"General", general_flags, 0},
        {0},
    };
    static const flag_group clip_groups[] = {
        {"Light and metadata", float_flags, COMMON(run)},
        {"Pipelines", clip_job_flags, COMMON(run)},
        {"Device and debugging", device_flags, COMMON(device)},
        {"General", general_flags, 0},
        {0},
    };
    if (command->describe)
        return clip_groups;
    return command->plan ? groups : groups + 2;
}

const command *command_named(const char *name)
{
    for (const command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}

bool running_as_ebsynth(void)
{
    return g_strcmp0(g_get_prgname(), "ebsynth") == 0;
}

typedef struct found_flag {
    const flag *flag;
    size_t offset; /* of its field in the settings */
    void *settings;
    flag_parser *parse;
} found_flag;

typedef bool name_test(const char *name, const char *wanted);

static bool same_name(const char *name, const char *wanted)
{
    return strcmp(name, wanted) == 0;
}

/* Whether one starts with the other, apart from letter case, dashes and underscores. */
static bool similar_name(const char *name, const char *wanted)
{
    int matched = 0;
    for (;; name++, wanted++, matched++) {
        name += strspn(name, "-_");
        wanted += strspn(wanted, "-_");
        if (!*name || !*wanted)
            return matched > 0;
        if (*name != g_ascii_tolower(*wanted))
            return false;
    }
}

static found_flag find_in_groups(const flag_group *group, void *settings, const char *name,
                                 name_test *matches)
{
    for (; group && group->title; group++) {
        for (const flag *flag = group->flags; flag->name; flag++) {
            if (matches(flag->name, name))
                return (found_flag){flag, group->offset + flag->offset, settings, flag->parse};
        }
    }
    return (found_flag){0};
}

const flag *command_flag(const command *command, const char *name)
{
    return find_in_groups(command->groups, NULL, name, same_name).flag;
}

static found_flag find_line_flag(invocation *call, const char *name, name_test *matches)
{
    for (const command *const *command = commands; *command; command++) {
        const flag *flag = find_in_groups((*command)->groups, NULL, name, matches).flag;
        if (flag && command_makes_jobs(*command))
            return (found_flag){flag, 0, call->settings, call->command->take_line_flag};
    }
    return (found_flag){0};
}

/* A command's own flag hides a common one of the same name. */
static found_flag find_flag(invocation *call, const char *word, name_test *matches)
{
    const char *start = word + (word[1] == '-' ? 2 : 1);
    g_autofree char *spelled = g_strndup(start, strcspn(start, "="));
    const char *name = strcmp(spelled, "h") == 0 ? "help" : spelled;
    found_flag found = find_in_groups(call->command->groups, call->settings, name, matches);
    if (!found.flag)
        found = find_in_groups(common_groups(call->command), &call->common, name, matches);
    return !found.flag && call->command->take_line_flag ? find_line_flag(call, name, matches)
                                                        : found;
}

static bool looks_like_flag(const char *word)
{
    return word[0] == '-' && word[1] != 0;
}

static bool refuse_unknown(invocation *call, const char *word, GError **error)
{
    const flag *similar = find_flag(call, word, similar_name).flag;
    if (similar)
        return io_fail(error, "unknown flag %s; did you mean -%s?", word, similar->name);
    return io_fail(error, "unknown flag %s; -help lists the flags", word);
}

static bool parse_flag(found_flag found, char **values, GError **error)
{
    if (found.parse(found.flag, values, (char *)found.settings + found.offset, error))
        return true;
    g_prefix_error(error, "-%s: ", found.flag->name);
    return false;
}

/* Takes the flag at `*next` with its values, and moves past them. */
static bool take_flag(invocation *call, char ***next, GError **error)
{
    char **word = *next, *equals = strchr(*word, '=');
    found_flag found = find_flag(call, *word, same_name);
    if (!found.flag)
        return refuse_unknown(call, *word, error);
    const flag *flag = found.flag;
    int count = flag_value_count(flag);
    if (equals && count == 0)
        return io_fail(error, "-%s takes no value", flag->name);
    char **values = equals ? word : word + 1;
    for (int i = equals ? 1 : 0; i < count; i++) {
        if (!values[i] ||
            (looks_like_flag(values[i]) && find_flag(call, values[i], same_name).flag))
            return io_fail(error, "-%s needs %s", flag->name, flag->values);
    }
    if (equals)
        memmove(*word, equals + 1, strlen(equals));
    *next = values + count;
    return parse_flag(found, values, error);
}

static bool take_operand(invocation *call, char *word, GError **error)
{
    if ((int)call->operands->len >= call->command->most_operands)
        return io_fail(
            error, "unexpected word '%s'; put its flag before it, or quote a path that has spaces",
            word);
    g_ptr_array_add(call->operands, word);
    return true;
}

static bool take_words(invocation *call, char **word, GError **error)
{
    bool ok = true, flags_ended = false;
    while (ok && *word) {
        if (flags_ended || !looks_like_flag(*word)) {
            ok = take_operand(call, *word++, error);
        } else if (strcmp(*word, "--") == 0) {
            flags_ended = true;
            word++;
        } else {
            ok = take_flag(call, &word, error);
        }
    }
    g_ptr_array_add(call->operands, NULL);
    return ok;
}

static bool names_flag(invocation *call, char **word, const flag *flag)
{
    for (; *word && strcmp(*word, "--") != 0; word++)
        if (looks_like_flag(*word) && find_flag(call, *word, same_name).flag == flag)
            return true;
    return false;
}

/* Those of the batch's flags that the command has, and that its line does not set. */
static bool take_line_flags(invocation *call, char **words, GError **error)
{
    const GPtrArray *flags = call->common.run.line_flags;
    for (guint i = 0; flags && command_makes_jobs(call->command) && i < flags->len; i++) {
        char **given = flags->pdata[i];
        found_flag found = find_flag(call, given[0], same_name);
        if (found.flag && !names_flag(call, words, found.flag) &&
            !parse_flag(found, given + 1, error))
            return false;
    }
    return true;
}

static bool parse_words(invocation *call, char **words, const common_settings *defaults,
                        GError **error)
{
    bool named = words[0] && !looks_like_flag(words[0]);
    *call = (invocation){.command = command_named(named ? words[0] : "still"), .common = *defaults};
    if (!call->command)
        return io_fail(error, "unknown command '%s'; -help lists the commands", words[0]);
    call->settings = g_malloc0(MAX(call->command->settings_size, 1));
    call->operands = g_ptr_array_new();
    call->words = g_strdupv(words);
    if (call->command->init)
        call->command->init(call->settings);
    return take_line_flags(call, words + named, error) &&
           take_words(call, call->words + named, error);
}

bool invocation_parse(invocation *call, char **words, const common_settings *defaults,
                      GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (parse_words(call, words, defaults, &cause))
        return true;
    /* They come with text that is copied from a web page, and cannot be seen in a message. */
    g_autofree char *line = g_strjoinv(" ", words);
    if (strstr(line, NO_BREAK_SPACE))
        return io_fail(error, "%s. The line has a no-break space; type its spaces again",
                       cause->message);
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

void invocation_clear(invocation *call)
{
    if (call->command && call->command->clear)
        call->command->clear(call->settings);
    g_free(call->settings);
    g_clear_pointer(&call->operands, g_ptr_array_unref);
    g_strfreev(call->words);
    *call = (invocation){0};
}
