#include "cli/tree.h"

#include "cli/cli.h"

#include <errno.h>
#include <fts.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct Walk {
    Tree *tree;
    Reporter *reporter;
    const char *const *extensions;
    size_t prefix_length; // of the root and its slash
    GHashTable *listed;   // folders, by device and inode
    GQueue starts;        // the root, then the links to folders: they wait, so that real names win
} Walk;

bool is_folder(const char *path)
{
    return strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool is_first_visit(Walk *walk, const struct stat *folder)
{
    return g_hash_table_add(walk->listed,
                            g_strdup_printf("%ju:%ju", (uintmax_t)folder->st_dev, (uintmax_t)folder->st_ino));
}

const char *const project_extensions[] = {".xml", ".ccl", NULL};

bool is_listed(const char *name, const char *const *extensions)
{
    const char *dot = strrchr(name, '.');
    for (; dot && *extensions; extensions++)
        if (g_ascii_strcasecmp(dot, *extensions) == 0)
            return !a2c_is_overrides_path(name);
    return false;
}

static void report_unreadable(Walk *walk, const char *path, const char *reason)
{
    reporter_error(walk->reporter, "unreadable", path, "cannot be read: %s", reason);
    walk->tree->unreadable++;
}

static void visit_leaf(Walk *walk, const FTSENT *entry)
{
    struct stat target = *entry->fts_statp;
    // A broken link is listed, and whoever opens it says what is wrong.
    const bool is_broken = S_ISLNK(target.st_mode) && stat(entry->fts_path, &target) != 0;
    if (!is_broken && S_ISDIR(target.st_mode)) {
        if (entry->fts_name[0] != '.')
            g_queue_push_tail(&walk->starts, g_strconcat(entry->fts_path, "/", NULL));
    } else if (is_listed(entry->fts_name, walk->extensions)) {
        if (is_broken || S_ISREG(target.st_mode))
            g_ptr_array_add(walk->tree->files, g_strdup(entry->fts_path + walk->prefix_length));
        else
            report_unreadable(walk, entry->fts_path, "it is not a regular file"); // a pipe would never end
    }
}

static void visit(Walk *walk, FTS *entries, FTSENT *entry)
{
    const bool is_start = entry->fts_level == FTS_ROOTLEVEL;
    switch (entry->fts_info) {
    case FTS_D:
        if ((!is_start && entry->fts_name[0] == '.') || !is_first_visit(walk, entry->fts_statp))
            fts_set(entries, entry, FTS_SKIP);
        break;
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS: report_unreadable(walk, entry->fts_path, g_strerror(entry->fts_errno)); break;
    case FTS_DC:
    case FTS_DP: break;
    default: visit_leaf(walk, entry);
    }
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

// The folder's path ends in a slash, which takes the walk through a link.
static void walk_from(Walk *walk, char *folder)
{
    FTS *entries = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_entries);
    for (FTSENT *entry; entries && (errno = 0, entry = fts_read(entries));)
        visit(walk, entries, entry);
    if (errno)
        report_unreadable(walk, folder, g_strerror(errno));
    if (entries)
        fts_close(entries);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void exclude(Walk *walk, const char *folder)
{
    struct stat excluded, root;
    if (stat(folder, &excluded) == 0 && stat(walk->tree->root, &root) == 0 &&
        (excluded.st_dev != root.st_dev || excluded.st_ino != root.st_ino))
        is_first_visit(walk, &excluded);
}

Tree tree_list(Reporter *reporter, const char *root, const char *const *extensions, const char *excluded)
{
    Tree tree = {.root = root, .files = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *start = g_build_filename(root, "/", NULL);
    Walk walk = {.tree = &tree,
                 .reporter = reporter,
                 .extensions = extensions,
                 .prefix_length = strlen(start),
                 .listed = listed};
    if (excluded)
        exclude(&walk, excluded);
    for (; start; start = g_queue_pop_head(&walk.starts)) {
        walk_from(&walk, start);
        g_free(start);
    }
    g_ptr_array_sort(tree.files, compare_paths);
    return tree;
}

void tree_finish(Tree *tree)
{
    g_ptr_array_unref(tree->files);
}

char *tree_path(const Tree *tree, unsigned index)
{
    return g_build_filename(tree->root, tree->files->pdata[index], NULL);
}

char *path_mirrored(const char *folder, const char *file, const char *extension)
{
    const char *dot = strrchr(file, '.');
    const int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - file) : strlen(file));
    g_autofree char *name = g_strdup_printf("%.*s%s", stem, file, extension);
    return g_build_filename(folder, name, NULL);
}
