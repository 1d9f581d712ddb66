#include "weaver/command/explanation_forms.h"

/* The explanation's text has no control characters, so JSON and Graphviz need the same two escapes. */
static void append_escaped(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_u1(out, '\\');
        buffer_u1(out, (uint8_t)*text);
    }
}

static const char *saved_list(struct arena *arena, const struct explained_call *call)
{
    struct buffer list = {.arena = arena};
    for (size_t i = 0; i < call->saved.count; i++)
        buffer_format(&list, "%s%s", i == 0 ? "" : ", ", call->saved.items[i]);
    return call->saved.count == 0 ? "nothing" : buffer_text(&list);
}

static void method_to_text(struct buffer *out, const struct explained_method *method)
{
    buffer_format(out, "\n%s is %s: %s\n", method->title, method->is_pausable ? "pausable" : "not pausable",
                  method->reason);
    if (method->size_after > 0)
        buffer_format(out, "  %zu bytes of code, %zu once woven\n", method->size_before, method->size_after);
    if (method->routes_locks)
        buffer_format(out, "  it uses the JDK's locks through the runtime\n");
    for (size_t i = 0; i < method->calls.count; i++) {
        const struct explained_call *call = &method->calls.items[i];
        buffer_format(out, "  %s %u: %s\n", call->line ? "line" : "offset", call->line ? call->line : call->offset,
                      call->callee);
        buffer_format(out, "    saves %s%s%s\n", saved_list(out->arena, call), call->state_class ? " in " : "",
                      call->state_class ? call->state_class : "");
    }
}

void explanation_to_text(struct buffer *out, const struct explanation *explanation)
{
    buffer_format(out, "%s, from %s, for %s's runtime\n", explanation->class_name, explanation->source_file,
                  explanation->runtime);
    if (explanation->methods.count == 0)
        buffer_format(out, "\nNo method is pausable.\n");
    for (size_t i = 0; i < explanation->methods.count; i++)
        method_to_text(out, &explanation->methods.items[i]);
}

/* `before`, and then the text as a JSON string or null. */
static void json_text(struct buffer *out, const char *before, const char *text)
{
    buffer_format(out, "%s%s", before, text ? "\"" : "null");
    if (text) {
        append_escaped(out, text);
        buffer_u1(out, '"');
    }
}

/* The same for a number, where 0 means that there is none. */
static void json_number(struct buffer *out, const char *before, size_t number)
{
    if (number > 0)
        buffer_format(out, "%s%zu", before, number);
    else
        json_text(out, before, NULL);
}

static void call_to_json(struct buffer *out, const struct explained_call *call)
{
    buffer_format(out, "\n        {\"offset\": %u", call->offset);
    json_number(out, ", \"line\": ", call->line);
    json_text(out, ", \"callee\": ", call->callee);
    json_text(out, ", \"stateClass\": ", call->state_class);
    buffer_append(out, SLICE(", \"saved\": ["));
    for (size_t i = 0; i < call->saved.count; i++)
        json_text(out, i == 0 ? "" : ", ", call->saved.items[i]);
    buffer_append(out, SLICE("]}"));
}

static void method_to_json(struct buffer *out, const struct explained_method *method)
{
    json_text(out, "\n    {\n      \"method\": ", method->title);
    json_number(out, ",\n      \"line\": ", method->line);
    buffer_format(out, ",\n      \"pausable\": %s", method->is_pausable ? "true" : "false");
    json_text(out, ",\n      \"reason\": ", method->reason);
    buffer_format(out, ",\n      \"routesLocks\": %s", method->routes_locks ? "true" : "false");
    json_number(out, ",\n      \"sizeBefore\": ", method->size_before);
    json_number(out, ",\n      \"sizeAfter\": ", method->size_after);
    buffer_append(out, SLICE(",\n      \"calls\": ["));
    for (size_t i = 0; i < method->calls.count; i++) {
        buffer_append(out, i == 0 ? SLICE("") : SLICE(","));
        call_to_json(out, &method->calls.items[i]);
    }
    buffer_format(out, "%s]\n    }", method->calls.count > 0 ? "\n      " : "");
}

void explanation_to_json(struct buffer *out, const struct explanation *explanation)
{
    json_text(out, "{\n  \"class\": ", explanation->class_name);
    json_text(out, ",\n  \"source\": ", explanation->source_file);
    json_text(out, ",\n  \"runtime\": ", explanation->runtime);
    buffer_append(out, SLICE(",\n  \"methods\": ["));
    for (size_t i = 0; i < explanation->methods.count; i++) {
        buffer_append(out, i == 0 ? SLICE("") : SLICE(","));
        method_to_json(out, &explanation->methods.items[i]);
    }
    buffer_append(out, SLICE("\n  ]\n}\n"));
}

/* Graphviz reads "&amp;" in a label as an entity. */
static void dot_text(struct buffer *out, const char *text)
{
    for (; *text; text++)
        append_escaped(out, *text == '&' ? "&amp;" : (char[]){*text, '\0'});
}

static void block_to_dot(struct buffer *out, const struct explained_method *method, size_t method_number, size_t number)
{
    const struct explained_block *block = &method->blocks.items[number];
    buffer_format(out, "        m%zu_%zu [label=\"", method_number, number);
    if (block->first_line == 0)
        buffer_format(out, "offsets %u to %u\\l", block->first_offset, block->last_offset);
    else if (block->first_line == block->last_line)
        buffer_format(out, "line %u\\l", block->first_line);
    else
        buffer_format(out, "lines %u to %u\\l", block->first_line, block->last_line);
    for (size_t i = block->first_call; i < block->first_call + block->call_count; i++) {
        buffer_append(out, SLICE("pauses in "));
        dot_text(out, method->calls.items[i].callee);
        buffer_append(out, SLICE("\\l    saves "));
        dot_text(out, saved_list(out->arena, &method->calls.items[i]));
        buffer_append(out, SLICE("\\l"));
    }
    buffer_format(out, "\"%s];\n", block->call_count > 0 ? ", fillcolor=\"#ffe3a3\", penwidth=2" : "");
    for (size_t i = 0; i < block->edges.count; i++)
        buffer_format(out, "        m%zu_%zu -> m%zu_%zu%s;\n", method_number, number, method_number,
                      block->edges.items[i].block,
                      block->edges.items[i].is_exception ? " [style=dashed, color=\"#b03030\"]" : "");
}

void explanation_to_dot(struct buffer *out, const struct explanation *explanation)
{
    buffer_append(
        out, SLICE("digraph weft {\n"
                   "    graph [fontname=sans, fontsize=10, label=\"A shaded block can pause. A dashed edge is an "
                   "exception.\"];\n"
                   "    node [fontname=sans, fontsize=11, shape=box, style=\"rounded,filled\", fillcolor=white];\n"));
    for (size_t i = 0; i < explanation->methods.count; i++) {
        const struct explained_method *method = &explanation->methods.items[i];
        buffer_format(out, "    subgraph cluster_%zu {\n        graph [fontsize=13, color=gray, labelloc=t, label=\"",
                      i);
        dot_text(out, method->title);
        buffer_append(out, SLICE("\"];\n"));
        if (method->blocks.count == 0)
            buffer_format(out, "        m%zu [label=\"not woven\", shape=plaintext];\n", i);
        for (size_t j = 0; j < method->blocks.count; j++)
            if (method->blocks.items[j].is_reachable)
                block_to_dot(out, method, i, j);
        buffer_append(out, SLICE("    }\n"));
    }
    buffer_append(out, SLICE("}\n"));
}
