#include "cli/dispatch/help.h"

#include "cli/dispatch/invocation.h"
#include "io/movie/movie.h"

#include <stdio.h>
#include <string.h>

#define PAGE_WIDTH 80
#define HELP_COLUMN 25

static bool is_still(const command *command)
{
    return command == command_named("still");
}

static bool has_own_flag(const command *command, const char *name)
{
    for (const flag_group *group = command->groups; group && group->title; group++) {
        for (const flag *flag = group->flags; flag->name; flag++) {
            if (strcmp(flag->name, name) == 0)
                return true;
        }
    }
    return false;
}

static char *spell(const flag *flag)
{
    return g_strconcat("-", flag->name, flag->values ? " " : NULL, flag->values, NULL);
}

static char *fill_in_formats(const char *help)
{
    g_autofree char *read = io_list_formats(false), *written = io_list_formats(true),
                    *movies = movie_list_extensions();
    GString *text = g_string_new(help);
    g_string_replace(text, "{read}", read, 0);
    g_string_replace(text, "{written}", written, 0);
    g_string_replace(text, "{movies}", movies, 0);
    return g_string_free(text, FALSE);
}

static char *describe(const flag *flag, const void *group_settings)
{
    if (!g_str_has_suffix(flag->help, "[]"))
        return fill_in_formats(flag->help);
    const void *field = (const char *)group_settings + flag->offset;
    int length = (int)strlen(flag->help) - 1;
    if (flag->parse == flag_float)
        return g_strdup_printf("%.*s%g]", length, flag->help, *(const float *)field);
    if (flag->parse != flag_choice)
        return g_strdup_printf("%.*s%d]", length, flag->help, *(const int *)field);
    g_auto(GStrv) choices = g_strsplit(flag->values, "|", -1);
    return g_strdup_printf("%.*s%s]", length, flag->help, choices[*(const int *)field]);
}

/* How a page sets out flags. */
typedef struct layout {
    void (*heading)(const char *title);
    void (*entry)(const char *term, const char *text);
} layout;

/* Gives the defaults, and lets the command complete its tables of flags. */
static invocation without_flags(const command *command)
{
    invocation plain;
    invocation_parse(&plain, (char *[]){(char *)command->name, NULL},
                     &(common_settings){.device = device_default()}, NULL);
    return plain;
}

/* The command's own flags, or the common ones that those do not hide. */
static void print_flags(const layout *layout, const command *command, bool common)
{
    g_auto(invocation) plain = without_flags(command);
    const char *settings = common ? (void *)&plain.common : plain.settings;
    const flag_group *group = common ? common_groups(command) : command->groups;
    for (const char *title = NULL; group && group->title; title = group++->title) {
        if (g_strcmp0(title, group->title) != 0)
            layout->heading(group->title);
        for (const flag *flag = group->flags; flag->name; flag++) {
            g_autofree char *term = spell(flag), *text = describe(flag, settings + group->offset);
            if (!common || !has_own_flag(command, flag->name))
                layout->entry(term, text);
        }
    }
}

static char **usage_forms(const command *command)
{
    return g_strsplit(command->usage && *command->usage ? command->usage : "[FLAGS]", "\n", -1);
}

/* -help */

static void print_entry(const char *term, const char *text)
{
    int column = printf("  %s", term);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        int room = word == words ? HELP_COLUMN - 2 : PAGE_WIDTH - 1 - (int)strlen(*word);
        if (column > room) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%s", MAX(HELP_COLUMN - column, 1), "", *word);
    }
    putchar('\n');
}

static void print_heading(const char *title)
{
    printf("\n%s:\n", title);
}

static const layout text_layout = {print_heading, print_entry};

void help_print(const command *command)
{
    g_auto(GStrv) forms = usage_forms(command);
    for (char **form = forms; *form && **form; form++)
        printf("%s fragsynth%s%s %s\n", form == forms ? "Usage:" : "      ",
               is_still(command) ? "" : " ", is_still(command) ? "" : command->name, *form);
    g_autofree char *about = g_strdup(command->about ? command->about : command->summary);
    printf("\n%s\n", g_strchomp(about));
    if (is_still(command)) {
        puts("\nCommands (see `fragsynth COMMAND -help`):");
        for (const struct command *const *other = commands; *other; other++)
            print_entry((*other)->name, (*other)->summary);
    }
    print_flags(&text_layout, command, false);
    print_flags(&text_layout, command, true);
    puts("\nFlags take one dash or two.");
}

/* The man page */

static void print_roff(const char *before, const char *text, const char *after)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "\n", "\n\\&", 0);
    printf("%s\\&%s%s\n", before, escaped->str, after);
}

static void print_roff_heading(const char *title)
{
    print_roff(".SS ", title, "");
}

static void print_roff_entry(const char *term, const char *text)
{
    print_roff(".TP\n\\fB", term, "\\fR");
    print_roff("", text, "");
}

static const layout roff_layout = {print_roff_heading, print_roff_entry};

static void print_roff_command(const command *command)
{
    g_autofree char *title = g_ascii_strup(command->name, -1);
    printf(".SH %s\n", is_still(command) ? "DESCRIPTION" : title);
    g_auto(GStrv) forms = usage_forms(command);
    for (char **form = forms; *form && **form; form++) {
        printf(".B fragsynth %s\n", is_still(command) ? "" : command->name);
        print_roff("", *form, "\n.br");
    }
    print_roff(".PP\n.nf\n", command->about ? command->about : command->summary, "\n.fi");
    print_flags(&roff_layout, command, false);
}

void help_print_man_page(void)
{
    const command *still = command_named("still");
    printf(".TH FRAGSYNTH 1 \"\" \"fragsynth %s\"\n.nh\n.ad l\n", FSY_VERSION);
    puts(".SH NAME\nfragsynth \\- example-based image and video synthesis on OpenGL");
    print_roff_command(still);
    for (const command *const *command = commands; *command; command++) {
        if (*command != still)
            print_roff_command(*command);
    }
    puts(".SH COMMON FLAGS\nFlags take one dash or two.");
    print_flags(&roff_layout, still, true);
    g_autofree char *files = fill_in_formats(
        "Pictures are read as {read}, and written as {written}. Movies are written as {movies}. "
        "After the path of EXR files, a colon names a layer or channels, as in render.exr:Depth.");
    print_roff(".SH FILES\n", files, "");
    puts(".SH ENVIRONMENT");
    print_roff_entry("FRAGSYNTH_FFMPEG",
                     "The ffmpeg program, for movies; ffprobe is taken from beside it");
    print_roff_entry("FRAGSYNTH_CACHE", "The folder for compiled programs; empty for none");
    puts(".SH EXIT STATUS\n0 if all went well, and 1 if anything failed.\n"
         ".SH SEE ALSO\nThe manual, under share/doc/fragsynth.");
}

/* Bash completion */

static void collect_flags(const flag_group *group, GString *names, GString *choices)
{
    for (; group && group->title; group++) {
        for (const flag *flag = group->flags; flag->name; flag++) {
            g_string_append_printf(names, " -%s", flag->name);
            if (flag->parse != flag_choice)
                continue;
            g_autofree char *words = g_strdelimit(g_strdup(flag->values), "|", ' ');
            g_string_append_printf(choices, " [-%s]='%s'", flag->name, words);
        }
    }
}

static void print_bash_case(const char *pattern, const command *command)
{
    g_autoptr(GString) names = g_string_new(NULL), choices = g_string_new(NULL);
    g_auto(invocation) plain = without_flags(command);
    collect_flags(plain.command->groups, names, choices);
    collect_flags(common_groups(command), names, choices);
    printf("    %s)\n        flags='%s'\n        choices=(%s )\n        ;;\n", pattern, names->str,
           choices->str);
}

void help_print_bash_completion(void)
{
    g_autoptr(GString) names = g_string_new(NULL);
    puts("# shellcheck shell=bash\n_fragsynth() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]/#--/-}\n"
         "    local flags offers\n    local -A choices\n    case ${COMP_WORDS[1]} in");
    for (const command *const *command = commands; *command; command++) {
        print_bash_case((*command)->name, *command);
        g_string_append_printf(names, " %s", (*command)->name);
    }
    print_bash_case("*", command_named("still"));
    printf("    esac\n"
           "    if [[ $before == -* && ${choices[$before]-} ]]; then\n"
           "        offers=${choices[$before]}\n"
           "    elif [[ $word == --* ]]; then\n        offers=${flags// -/ --}\n"
           "    elif [[ $word == -* ]]; then\n        offers=$flags\n"
           "    elif ((COMP_CWORD == 1)); then\n        offers='%s'\n    fi\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"${offers-}\" -- \"$word\")\n}\n"
           "complete -o default -F _fragsynth fragsynth ebsynth\n",
           names->str);
}
