// What canonical text prints otherwise than CCL: sources without their aliases, and literals by value.
#include "ccl/printer.h"

void put_source(Printer *printer, const Source *source)
{
    put_name(printer, printer->is_canonical ? source->name : source_label(source));
    if (!printer->is_canonical)
        return;
    int64_t use = 1;
    for (const Source *earlier = printer->sources->items; earlier < source; earlier++)
        use += earlier->name == source->name;
    if (use > 1) {
        put(printer, "#");
        put_integer(printer, use);
    }
}

bool put_source_name(Printer *printer, const Name *name)
{
    for (uint32_t i = 0; printer->is_canonical && printer->sources && i < printer->sources->count; i++) {
        if (source_label(&printer->sources->items[i]) == name) {
            put_source(printer, &printer->sources->items[i]);
            return true;
        }
    }
    put_name(printer, name);
    return false;
}

static void put_float(Printer *printer, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL) != value)
        g_ascii_dtostr(text, sizeof text, value);
    put(printer, text);
    put(printer, strpbrk(text, ".e") ? "" : ".0");
}

static void put_money(Printer *printer, int64_t value, const Type *type)
{
    g_autofree char *digits = g_strdup_printf("%0*" G_GINT64_FORMAT, type->scale + 1, value);
    const size_t whole = strlen(digits) - type->scale;
    text_append(printer->out, digits, whole);
    put(printer, ".");
    put(printer, digits + whole);
    put(printer, "d");
    if (!type->is_plain_money)
        put_integer(printer, type->scale);
}

static void put_interval(Printer *printer, int64_t microseconds)
{
    static const struct {
        int64_t length;
        const char *name;
    } units[] = {{G_TIME_SPAN_DAY, " DAY"},
                 {G_TIME_SPAN_HOUR, " HOUR"},
                 {G_TIME_SPAN_MINUTE, " MINUTE"},
                 {G_TIME_SPAN_SECOND, " SECOND"},
                 {G_TIME_SPAN_MILLISECOND, " MILLISECOND"},
                 {1, " MICROSECOND"}};
    size_t unit = 0;
    while (microseconds % units[unit].length)
        unit++;
    put_integer(printer, microseconds / units[unit].length);
    put(printer, units[unit].name);
    put(printer, microseconds == units[unit].length ? "" : "S");
}

static bool put_instant(Printer *printer, int64_t microseconds)
{
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) instant = g_date_time_add(epoch, microseconds);
    if (!instant)
        return false;
    g_autofree char *text = g_date_time_format(instant, "TIMESTAMP '%Y-%m-%d %H:%M:%S.%f'");
    put(printer, text);
    return true;
}

bool put_canonical_literal(Printer *printer, const Expr *literal)
{
    switch (literal->type->kind) {
    case TYPE_FLOAT: put_float(printer, literal->literal.real); return true;
    case TYPE_MONEY: put_money(printer, literal->literal.integer, literal->type); return true;
    case TYPE_INTERVAL: put_interval(printer, literal->literal.integer); return true;
    case TYPE_BIGDATETIME: return put_instant(printer, literal->literal.integer);
    default: return false;
    }
}
