// What `report` shares with `validate`, whose operands and options it takes.
#ifndef CLI_VALIDATE_H
#define CLI_VALIDATE_H

#include "cli/cli.h"
#include "cli/tree.h"

// The arguments for one model, from its own settings.
typedef struct ValidationTask {
    A2cInput model, ccl; // the second has no path if there is none
    A2cValidation request;
    const A2cOptions *options;
    Arena arena;
} ValidationTask;

// For a file of a tree; or, if that is null, for the operands themselves.
ValidationTask validation_task(const Invocation *invocation, const Tree *tree, unsigned index);

static inline void validation_task_finish(ValidationTask *task)
{
    arena_finish(&task->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ValidationTask, validation_task_finish)

// Reports operands that don't go together.
A2cStatus check_validation_operands(const Invocation *invocation);

#endif
