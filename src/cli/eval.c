#include "cli/cli.h"

static A2cStatus run_eval(const Invocation *invocation)
{
    const char *code = invocation->operands[0];
    if (!code == !invocation->script)
        return usage_error("expected either an expression or a query, or --file SCRIPT");
    const char *script = g_strcmp0(code, "-") == 0 ? code : invocation->script;
    const A2cInput input = script ? (A2cInput){script} : (A2cInput){"<eval>", code, strlen(code)};
    return conclude(invocation, input.path, a2c_eval(&input, &invocation->options), true);
}

const Command eval_command = {
    .name = "eval",
    .operands = "EXPRESSION|QUERY | --file SCRIPT",
    .summary = "Work out an expression or a query, or run a script",
    .examples = "Examples:\n"
                "  aleri2ccl eval '1 + 7 * 8'\n"
                "  aleri2ccl eval 'map:combineByKey(map{\"a\":1}, map{\"a\":2, \"b\":3})'\n"
                "  aleri2ccl eval 'SELECT sum_map(m) FROM (VALUES (map{1:10}), (map{1:5, 3:15})) AS t(m)'\n",
    .most_operands = 1,
    .option_sets = OPTIONS_FINDINGS | OPTIONS_EVAL,
    .gives_only_own_codes = true,
    .run = run_eval,
};
