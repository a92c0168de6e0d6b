#include "cli/cli.h"

static A2cStatus run_convert(const Invocation *invocation)
{
    const char *output = g_strcmp0(invocation->output, "-") == 0 ? NULL : invocation->output;
    return conclude(a2c_convert(&(A2cInput){.path = invocation->operands[0]}, output, &invocation->options),
                    !output);
}

const Command convert_command = {
    .name = "convert",
    .operands = "MODEL|-",
    .summary = "Convert an AleriML model to CCL",
    .examples = "Examples:\n"
                "  aleri2ccl convert model.xml -o project.ccl\n"
                "  aleri2ccl convert model.xml --strict --allow full-join-key:Positions\n",
    .least_operands = 1,
    .most_operands = 1,
    .option_sets = OPTIONS_OUTPUT | OPTIONS_MIGRATION | OPTIONS_FINDINGS,
    .run = run_convert,
};
