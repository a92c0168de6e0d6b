// ESP's adapter types and their properties.
#ifndef IR_CONNECTOR_H
#define IR_CONNECTOR_H

#include "ir/expr.h"

typedef enum SettingKind {
    SETTING_STRING,
    SETTING_PATH,
    SETTING_COLUMN,      // a string that names a column
    SETTING_PERMUTATION, // a string of column=FIELD pairs, joined by ':'
    SETTING_BOOLEAN,
    SETTING_INTEGER,
    SETTING_COUNT, // an integer that is not negative
} SettingKind;

// What an adapter type says about one of its properties.
typedef struct Setting {
    const char *name;
    SettingKind kind;
    bool is_required;
    const char *fallback; // the default; empty if there is none
} Setting;

typedef struct Connector {
    const char *name;
    bool is_output;
    const Setting *settings; // ends in one with no name
} Connector;

#define FOR_SETTINGS(setting, connector)                                                                     \
    for (const Setting *(setting) = (connector)->settings; (setting)->name; (setting)++)

// Null past the last.
const Connector *connector_at(size_t index);

// A store's properties are described as an adapter's are.
const Connector *connector_of_store(bool is_log);

// These ignore case, and give null for an unknown name.
const Connector *connector_find(const char *name);
const Setting *connector_setting(const Connector *connector, const char *name);

// TYPE_STRING, TYPE_BOOLEAN or TYPE_INTEGER.
TypeKind setting_type(SettingKind kind);

// The literal that a text stands for, or null if it is not of that kind. The text must outlive it.
Expr *setting_parse(Arena *arena, SettingKind kind, const char *text, Pos pos);

// Whether a value only spells out the default.
bool setting_is_default(const Setting *setting, const Expr *value);

#endif
