// One aleri2ccl.ini, read and checked. docs/settings.md describes its form.
#ifndef CLI_SETTINGS_FILE_H
#define CLI_SETTINGS_FILE_H

#include "cli/options.h"

#define SETTINGS_NAME "aleri2ccl.ini"

// A line of an [options] section, or of an [allow] section.
typedef struct Setting {
    unsigned line;
    const Option *option;    // null for an allowance
    const char *key, *value; // an allowance's are "CODE[:ELEMENT]" and the reason
    bool is_matched;         // an allowance's: by a finding of this run
} Setting;

typedef struct Section {
    const char *written; // the input that it is for, as the file names it; null for all inputs
    const char *input;   // the same, from path_identity
    ARRAY(Setting) settings;
} Section;

typedef struct SettingsFile {
    const char *folder; // absolute
    const char *path;   // as diagnostics show it
    A2cResult *result;  // its faults; owns all the rest
    ARRAY(Section *) sections;
    GHashTable *by_input; // the sections; the one for all inputs is under ""
    bool is_all_examined; // set when the run ends: every input that it governs was
} SettingsFile;

SettingsFile *settings_file_read(const char *folder);
void settings_file_free(SettingsFile *file);

// The same for all the ways to a file through its folder. A link to a file counts where the link is. The
// caller frees it.
char *path_identity(const char *path);

// The same for a folder, whose own name is resolved too.
char *folder_identity(const char *folder);

#endif
