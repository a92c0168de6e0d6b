#include "cli/cli.h"

#include "cli/usage.h"
#include "report/plain.h"

enum { PAGE_WIDTH = 80 };

static void print_paragraph(const char *text)
{
    putchar('\n');
    while (*text) {
        size_t length = strnlen(text, PAGE_WIDTH);
        const char *blank = text[length] ? memrchr(text, ' ', length + 1) : NULL;
        length = blank ? (size_t)(blank - text) : length;
        printf("%.*s\n", (int)length, text);
        text += length + (blank != NULL);
    }
}

static void list_codes(void)
{
    A2cCodeInfo info;
    for (size_t i = 0; a2c_code_info(i, &info); i++) {
        const int first_sentence = (int)first_sentence_length(info.explanation);
        printf("%-20s %-8s %.*s\n", info.code, severity_name(info.severity), first_sentence,
               info.explanation);
    }
}

static A2cStatus run_explain(const Invocation *invocation)
{
    const char *code = invocation->operands[0];
    if (!code) {
        list_codes();
        return A2C_OK;
    }
    g_autoptr(GPtrArray) codes = g_ptr_array_new_null_terminated(1, NULL, true);
    A2cCodeInfo info;
    for (size_t i = 0; a2c_code_info(i, &info); i++) {
        g_ptr_array_add(codes, (char *)info.code);
        if (strcmp(info.code, code) == 0) {
            printf("%s (%s)\n", info.code, severity_name(info.severity));
            print_paragraph(info.explanation);
            print_paragraph(info.help);
            return A2C_OK;
        }
    }
    return usage_error_meaning(word_meant(code, (const char *const *)codes->pdata),
                               "there is no code '%s'; 'aleri2ccl explain' lists them", code);
}

const Command explain_command = {
    .name = "explain",
    .operands = "[CODE]",
    .summary = "Explain a diagnostic's code, or list them all",
    .examples = "Examples:\n"
                "  aleri2ccl explain full-join-key\n",
    .most_operands = 1,
    .run = run_explain,
};
