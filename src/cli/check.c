#include "cli/cli.h"

static A2cStatus run_check(const Invocation *invocation)
{
    A2cStatus worst = A2C_OK;
    for (char **path = invocation->operands; *path; path++) {
        const A2cStatus status = conclude(a2c_check(&(A2cInput){.path = *path}, &invocation->options), false);
        worst = MAX(worst, status);
    }
    return worst;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Check CCL against ESP's rules, or a model and its conversion",
    .examples = "Examples:\n"
                "  aleri2ccl check project.ccl\n",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .option_sets = OPTIONS_CHECK | OPTIONS_MIGRATION | OPTIONS_FINDINGS,
    .run = run_check,
};
