// An element rejects a block as a whole, and counts its own calls. Two elements in its place do each apart.
#include "migrate/migration.h"

bool has_effect(const Expr *expr, void *unused G_GNUC_UNUSED)
{
    if (expr->op == OP_DIVIDE || expr->op == OP_REMAINDER) {
        const Expr *divisor = expr_as_written(expr->operands[1]);
        return divisor->kind != EXPR_LITERAL || !divisor->literal.integer;
    }
    return expr_changes_state(expr, NULL);
}

void warn_of_split_effects(Migration *migration, const Element *element, const Items *items)
{
    FOR_EACH (item, *items) {
        const Expr *cause = expr_find(item->expr, has_effect, NULL);
        if (!cause)
            continue;
        report(migration->context, DIAG_SPLIT_EFFECTS, cause->pos,
               "'%s' is made in two steps, so its rows may differ once this fails or changes something",
               element->base.name->text);
        return;
    }
}
