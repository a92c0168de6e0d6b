// Diagnostics as text for people.
#ifndef REPORT_PLAIN_H
#define REPORT_PLAIN_H

#include "aleri2ccl.h"

#include <glib.h>

const char *severity_name(A2cSeverity severity);

size_t first_sentence_length(const char *text);

// Appends users' text so that it can neither steer a terminal nor start a line.
void plain_append_text(GString *out, const char *text);

// `file:line:col: `
void plain_append_place(GString *out, const A2cDiagnostic *diagnostic);

// `file:line:col: severity: message [code]`, then the source line with a caret, then what to do.
void plain_append_diagnostic(GString *out, const A2cDiagnostic *diagnostic, bool has_colour);

// How many columns valid UTF-8 takes in a font of fixed width.
size_t plain_width(const char *text);

#endif
