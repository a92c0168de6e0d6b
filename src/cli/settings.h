// The options for each input of a run: those of its nearest aleri2ccl.ini, and then the command line's.
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/options.h"
#include "cli/tree.h"

Settings *settings_new(const Command *command, const Assignments *command_line);
void settings_free(Settings *settings);

// The options for a file, a folder or "-". Only the first call for a path changes anything, so later ones may
// come from any thread. Ask settings_are_sound before they are used.
const Invocation *settings_for(Settings *settings, const char *path);

// The path of each settings file that has been read; null past the last.
const char *settings_path_at(const Settings *settings, unsigned index);

// Reports the faults of the files that were read since the last call, and returns whether there were none.
bool settings_are_sound(Settings *settings, Reporter *reporter);

// Both of those, for each file of a tree.
bool settings_read_tree(const Invocation *invocation, const Tree *tree);

// Notes that an input was examined, and which allowances its findings matched.
void settings_note(Settings *settings, const Outcome *outcome);

// The same for a file that has no findings of its own, such as a golden.
void settings_note_examined(Settings *settings, const char *path);

// Warns of each allowance that this run shows to match nothing, and of settings for files that are gone.
void settings_report_unused(const Settings *settings, Reporter *reporter, bool is_strict);

#endif
