// The files below a folder, for the commands that take one.
#ifndef CLI_TREE_H
#define CLI_TREE_H

#include "cli/reporter.h"

typedef struct Tree {
    const char *root;
    GPtrArray *files;    // their paths from the root, sorted bytewise
    unsigned unreadable; // places that could not be listed; each has been reported
} Tree;

// "-" is standard input, even beside a folder of that name.
bool is_folder(const char *path);

extern const char *const project_extensions[]; // of models and CCL

// Whether tree_list takes a file of this name.
bool is_listed(const char *name, const char *const *extensions);

// Lists the files that end in one of `extensions` (such as ".xml", and then a null), in any case. Hidden
// folders are passed over, and so is `excluded`, which may be null. Symbolic links are followed, but a folder
// is listed once: under its own name, if that is in the tree. Overrides are not listed, as they are part of
// their models.
Tree tree_list(Reporter *reporter, const char *root, const char *const *extensions, const char *excluded);
void tree_finish(Tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_finish)

// The path that opens a file of the tree. The caller frees it.
char *tree_path(const Tree *tree, unsigned index);

// Where the counterpart of `file` lies in another folder: "a/b.xml" gives "FOLDER/a/b.ccl".
char *path_mirrored(const char *folder, const char *file, const char *extension);

#endif
