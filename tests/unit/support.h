// What the unit tests share.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "aleri2ccl.h"
#include "base/diagnostic.h"

#include <setjmp.h>

// It needs the headers above.
#include <cmocka.h>

// A test whose `*state` is a fresh Context.
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, context_set_up, context_tear_down)
int context_set_up(void **state);
int context_tear_down(void **state);

// Begins a test that needs no Context.
#define TEST(name) static void name(void **state G_GNUC_UNUSED)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(A2cResult, a2c_result_free)

A2cResult *convert_text(const char *model, const A2cOptions *options);

// `codes` lists those of all the result's diagnostics, in order, with blanks between.
void assert_codes(const A2cResult *result, const char *codes);
void assert_contains(const char *text, const char *part);

// The context has exactly one finding, of this code. Returns it, and forgets it.
const Diagnostic *take_finding(Context *context, DiagnosticCode code);

#endif
