// A model's dataflow. Graphviz is given only numbered boxes to lay out, and the page draws them itself. So no
// name reaches `dot`, the machine's fonts don't matter, and the colours follow the page's style.
#include "page/page.h"

#include "assessment/facts.h"
#include "base/output.h"
#include "report/plain.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

enum {
    MOST_NODES = 120, // the time of a layout grows much faster than its graph
    MOST_EDGES = 240,
    LONGEST_LABEL = 28,
    POINTS_AN_INCH = 72,
    CHARACTER_WIDTH = 7, // these are in points, and go with page.css
    PADDING = 24,
    NODE_HEIGHT = 38,
};

typedef struct Graph {
    const json_t *elements;
    GHashTable *indexes; // of the elements, by name, plus 1
    bool *is_drawn;
    json_t *nodes; // the views, by their names for `dot`
    bool is_partial;
} Graph;

static size_t index_of(const Graph *graph, const json_t *name)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(graph->indexes, json_string_value(name))) - 1;
}

static bool differs(const json_t *element)
{
    const char *state = jsontext_at(json_object_get(element, "validation"), "state");
    return g_strcmp0(state, "differs") == 0 || g_strcmp0(state, "missing") == 0;
}

static void add_node(Graph *graph, size_t index)
{
    const json_t *element = json_array_get(graph->elements, index);
    if (!element || graph->is_drawn[index] || json_object_size(graph->nodes) == MOST_NODES)
        return;
    graph->is_drawn[index] = true;
    const char *name = jsontext_at(element, "name") ? jsontext_at(element, "name") : "";
    const long length = g_utf8_strlen(name, -1);
    g_autofree char *start = g_utf8_substring(name, 0, length > LONGEST_LABEL ? LONGEST_LABEL - 1 : length),
                    *label = g_strconcat(start, length > LONGEST_LABEL ? "…" : "", NULL),
                    *caption =
                        g_strdup_printf("%s · %s", jsontext_at(element, "kind"),
                                        differs(element) ? "differs" : jsontext_at(element, "conversion")),
                    *key = g_strdup_printf("%zu", index);
    const size_t width =
        MAX(plain_width(label) * CHARACTER_WIDTH, plain_width(caption) * (CHARACTER_WIDTH - 2)) + PADDING;
    json_object_set_new(graph->nodes, key,
                        json_pack("{sI ss ss ss ss si si}", "index", (json_int_t)index, "name", name, "label",
                                  label, "caption", caption, "tone",
                                  differs(element) ? "different" : jsontext_at(element, "conversion"),
                                  "width", (int)width, "height", NODE_HEIGHT));
}

// Those that need a person most come first, each with its inputs. A null grade stands for those that differ.
static void add_nodes_of(Graph *graph, const char *grade)
{
    for (size_t i = 0; i < json_array_size(graph->elements) && json_object_size(graph->nodes) < MOST_NODES;
         i++) {
        const json_t *element = json_array_get(graph->elements, i);
        if (grade ? strcmp(jsontext_at(element, "conversion"), grade) != 0 : !differs(element))
            continue;
        add_node(graph, i);
        FOR_EACH_JSON (input, json_object_get(element, "inputs"))
            add_node(graph, index_of(graph, input));
    }
}

static void choose_nodes(Graph *graph)
{
    const size_t count = json_array_size(graph->elements);
    for (size_t i = 0; i < count; i++) {
        const char *name = jsontext_at(json_array_get(graph->elements, i), "name");
        if (name)
            g_hash_table_insert(graph->indexes, (void *)name, GSIZE_TO_POINTER(i + 1));
        if (count <= MOST_NODES)
            add_node(graph, i);
    }
    graph->is_partial = count > MOST_NODES;
    add_nodes_of(graph, NULL);
    for (Grade grade = GRADE_COUNT; grade-- > 0;)
        add_nodes_of(graph, grade_name(grade));
}

static void describe(Graph *graph, GString *out)
{
    g_string_append(out,
                    "digraph { rankdir=LR; nodesep=0.2; ranksep=0.55; nslimit=4; nslimit1=4; mclimit=0.5;\n"
                    "node [shape=box, fixedsize=true, label=\"\"]; edge [dir=none];\n");
    const char *key;
    json_t *node;
    unsigned edge_count = 0;
    json_object_foreach (graph->nodes, key, node) {
        char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            out, "%s [width=%s, height=%s];\n", key,
            g_ascii_formatd(width, sizeof width, "%.3f",
                            (double)jsontext_number(node, "width") / POINTS_AN_INCH),
            g_ascii_formatd(height, sizeof height, "%.3f", (double)NODE_HEIGHT / POINTS_AN_INCH));
        const json_t *element = json_array_get(graph->elements, (size_t)jsontext_number(node, "index"));
        FOR_EACH_JSON (input, json_object_get(element, "inputs")) {
            const size_t from = index_of(graph, input);
            if (from != SIZE_MAX && graph->is_drawn[from] && ++edge_count <= MOST_EDGES)
                g_string_append_printf(out, "%zu -> %s;\n", from, key);
        }
    }
    graph->is_partial |= edge_count > MOST_EDGES;
    g_string_append(out, "}\n");
}

// Returns Graphviz's "plain" output; or null, and what is lacking.
static char *run_dot(const GString *graph, const char **lack)
{
    g_autofree char *program = g_find_program_in_path("dot"), *path = NULL, *layout = NULL;
    *lack = program ? "Graphviz's dot failed" : "Graphviz's dot is not installed, or not on the PATH";
    const int descriptor = program ? g_file_open_tmp("aleri2ccl-XXXXXX", &path, NULL) : -1;
    if (descriptor < 0)
        return NULL;
    const bool is_written = write_all(descriptor, (Bytes){graph->str, graph->len});
    close(descriptor);
    int status;
    // The last two flags let GLib spawn without copying this process.
    const bool has_run =
        is_written &&
        g_spawn_sync(NULL, (char *[]){program, "-Tplain", path, NULL}, NULL,
                     G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES,
                     NULL, NULL, &layout, NULL, &status, NULL) &&
        g_spawn_check_wait_status(status, NULL) && g_str_has_prefix(layout, "graph ");
    g_unlink(path);
    return has_run ? g_steal_pointer(&layout) : NULL;
}

static json_int_t points(const char *inches)
{
    return lround(g_ascii_strtod(inches, NULL) * POINTS_AN_INCH);
}

// The lines are `graph scale width height`, `node name x y ...` and `edge tail head count x y x y ...`, where
// y counts upwards.
static void read_line(const Graph *graph, char **words, json_t *view)
{
    const unsigned count = g_strv_length(words);
    const json_int_t height = jsontext_number(view, "height");
    if (count < 4)
        return;
    if (strcmp(words[0], "graph") == 0) {
        jsontext_add(view, "width", points(words[2]));
        jsontext_add(view, "height", points(words[3]));
    } else if (strcmp(words[0], "node") == 0) {
        json_t *node = json_object_get(graph->nodes, words[1]);
        jsontext_add(node, "x", points(words[2]) - jsontext_number(node, "width") / 2);
        jsontext_add(node, "y", height - points(words[3]) - NODE_HEIGHT / 2);
    } else if (strcmp(words[0], "edge") == 0) {
        g_autoptr(GString) path = g_string_new(NULL);
        const guint64 point_count = MIN(g_ascii_strtoull(words[3], NULL, 10), (count - 4) / 2);
        for (unsigned i = 0; i < point_count; i++)
            g_string_append_printf(path, "%c%d,%d", "MC "[MIN(i, 2)], (int)points(words[4 + 2 * i]),
                                   (int)(height - points(words[5 + 2 * i])));
        json_array_append_new(json_object_get(view, "edges"), json_string(path->str));
    }
}

static json_t *lay_out(Graph *graph)
{
    g_autoptr(GString) text = g_string_new(NULL);
    describe(graph, text);
    const char *lack;
    g_autofree char *layout = run_dot(text, &lack);
    if (!layout)
        return json_pack("{ss}", "lack", lack);
    json_t *view =
        json_pack("{s[] so sb sI sI}", "edges", "nodes", jsontext_values(graph->nodes), "is_partial",
                  graph->is_partial, "drawn", (json_int_t)json_object_size(graph->nodes), "total",
                  (json_int_t)json_array_size(graph->elements));
    g_auto(GStrv) lines = g_strsplit(layout, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 0);
        read_line(graph, words, view);
    }
    return view;
}

json_t *page_picture(const json_t *model)
{
    const json_t *elements = json_object_get(model, "elements");
    if (!json_array_size(elements))
        return json_null();
    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree bool *is_drawn = g_new0(bool, json_array_size(elements));
    Graph graph = {elements, indexes, is_drawn, json_object()};
    choose_nodes(&graph);
    json_t *view = lay_out(&graph);
    json_decref(graph.nodes);
    return view;
}
