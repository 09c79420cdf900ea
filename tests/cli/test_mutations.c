/* Feeds each parser seeded damage to good input. It tells most under the sanitizers. */
#include "cli/support/cli.h"
#include "support/parsers.h"

#include <string.h>

#define ROUNDS 2000
#define MOST_CHANGES 4

static guint pick(GRand *random, size_t count)
{
    return (guint)g_rand_int_range(random, 0, (gint32)count);
}

static void mutate(GString *input, GRand *random)
{
    static const char *const splices[] = {
        "\xff\xff\xff\xff",
        "\xff\xff\xff\x7f",
        "\x80",
        "-1",
        "0",
        "99999999999999999999",
        "2147483648",
        "nan",
        "1e39",
        "%",
        "#",
        "'",
        "\\",
        "\n",
        " ",
        ",",
        ")",
        "]",
    };
    const char *splice = splices[pick(random, G_N_ELEMENTS(splices))];
    guint at = pick(random, input->len);
    switch (pick(random, 6)) {
    case 0:
        input->str[at] = (char)(input->str[at] ^ 1 << pick(random, 8));
        break;
    case 1:
        input->str[at] = 0;
        break;
    case 2:
        g_string_overwrite(input, at, splice);
        break;
    case 3:
        g_string_insert(input, at, splice);
        break;
    case 4:
        g_string_erase(input, at, 1);
        break;
    default:
        g_string_truncate(input, at);
    }
}

static bool feed_mutant(const parser *parser, GBytes *sample, GRand *random)
{
    g_autoptr(GString) input =
        g_string_new_len(g_bytes_get_data(sample, NULL), (gssize)g_bytes_get_size(sample));
    for (guint changes = 1 + pick(random, MOST_CHANGES); changes > 0 && input->len > 0; changes--)
        mutate(input, random);
    /* With no spare byte after it, so that the sanitizer sees a read past the end. */
    g_autofree uint8_t *exact = g_memdup2(input->str, input->len);
    return parser->feed(exact, input->len);
}

static void parsers_accept_or_refuse_with_a_message(G_GNUC_UNUSED void **state)
{
    for (const parser *parser = parsers; parser->name; parser++) {
        g_autoptr(GPtrArray) samples =
            g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        parser->add_samples(samples);
        for (guint i = 0; i < samples->len; i++)
            if (!parser->feed(g_bytes_get_data(samples->pdata[i], NULL),
                              g_bytes_get_size(samples->pdata[i])))
                fail_msg("%s refuses its sample %u", parser->name, i);
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        int accepted = 0;
        for (guint round = 0; round < ROUNDS; round++)
            accepted += feed_mutant(parser, samples->pdata[pick(random, samples->len)], random);
        /* Damage that all passes, or all fails at the first byte, would test little. */
        assert_in_range(accepted, ROUNDS / 100, ROUNDS - ROUNDS / 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cli_test(parsers_accept_or_refuse_with_a_message)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
