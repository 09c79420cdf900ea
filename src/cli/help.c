#include "cli/help.h"

#include "cli/invocation.h"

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

/* -help */

static void print_entry(const char *term, const char *text)
{
    int column = printf("  %s ", term);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        int room = word == words ? HELP_COLUMN - 1 : PAGE_WIDTH - 1 - (int)strlen(*word);
        if (column > room) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%s", MAX(HELP_COLUMN - column, 1), "", *word);
    }
    putchar('\n');
}

/* Flags of the same name in `hider` are left out. */
static void print_groups(const flag_group *group, const command *hider)
{
    for (; group && group->title; group++) {
        printf("\n%s:\n", group->title);
        for (const flag *flag = group->flags; flag->name; flag++) {
            g_autofree char *term = spell(flag);
            if (!hider || !has_own_flag(hider, flag->name))
                print_entry(term, flag->help);
        }
    }
}

void help_print(const command *command)
{
    g_auto(GStrv) forms = g_strsplit(command->usage ? command->usage : " ", "\n", -1);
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
    print_groups(command->groups, NULL);
    print_groups(common_groups(command), command);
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

static void print_roff_groups(const flag_group *group)
{
    for (; group && group->title; group++) {
        print_roff(".SS ", group->title, "");
        for (const flag *flag = group->flags; flag->name; flag++) {
            g_autofree char *term = spell(flag);
            print_roff(".TP\n\\fB", term, "\\fR");
            print_roff("", flag->help, "");
        }
    }
}

static void print_roff_command(const command *command)
{
    g_autofree char *title = g_ascii_strup(command->name, -1);
    printf(".SH %s\n", is_still(command) ? "DESCRIPTION" : title);
    g_auto(GStrv) forms = g_strsplit(command->usage ? command->usage : " ", "\n", -1);
    for (char **form = forms; *form && **form; form++) {
        printf(".B fragsynth %s\n", is_still(command) ? "" : command->name);
        print_roff("", *form, "\n.br");
    }
    print_roff(".PP\n.nf\n", command->about ? command->about : command->summary, "\n.fi");
    print_roff_groups(command->groups);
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
    print_roff_groups(common_groups(still));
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
    collect_flags(command->groups, names, choices);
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
