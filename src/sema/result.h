// The result types of built-ins.
#ifndef SEMA_RESULT_H
#define SEMA_RESULT_H

#include "sema/checker.h"
#include "sema/signature.h"

// `shared` is the type of the arguments that share one, if there are any.
const Type *builtin_result(Checker *checker, Expr *call, Slot result, const Type *shared);

#endif
