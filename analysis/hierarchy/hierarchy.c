#include "analysis/hierarchy/hierarchy.h"

#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"

void hierarchy_release(struct hierarchy *hierarchy)
{
    HASH_CLEAR(hh, hierarchy->nodes);
}

static const struct class_summary *as_seen(const struct hierarchy *hierarchy, const struct class_summary *summary)
{
    return summary->unwoven && hierarchy->runtime == RUNTIME_WEFT ? summary->unwoven : summary;
}

/* Ignores the focus, whose node may not last: links between nodes must. */
static struct class_node *lasting_node(struct hierarchy *hierarchy, struct slice name)
{
    struct class_node *node;
    HASH_FIND(hh, hierarchy->nodes, name.at, (unsigned)name.size, node);
    if (node)
        return node;
    const struct class_summary *summary = hierarchy->source.find(hierarchy->source.context, hierarchy->job, name);
    node = ARENA_NEW(&hierarchy->job->lasting_arena, struct class_node, 1);
    node->name = SLICE_JOIN(&hierarchy->job->lasting_arena, name);
    node->summary = summary && slice_equals(summary->name, name) ? as_seen(hierarchy, summary) : NULL;
    HASH_ADD_KEYPTR(hh, hierarchy->nodes, node->name.at, (unsigned)name.size, node);
    if (!HASH_ADDED(node))
        job_out_of_memory(hierarchy->job);
    return node;
}

struct class_node *hierarchy_focus(struct hierarchy *hierarchy, const struct class_summary *summary)
{
    struct class_node *node = ARENA_NEW(&hierarchy->job->class_arena, struct class_node, 1);
    node->name = summary->name;
    node->summary = summary;
    hierarchy->focus = node;
    return node;
}

struct class_node *hierarchy_find(struct hierarchy *hierarchy, struct slice name)
{
    return slice_equals(name, hierarchy->focus->name) ? hierarchy->focus : lasting_node(hierarchy, name);
}

static bool is_in_java_package(struct slice name)
{
    return slice_starts_with(name, SLICE("java/"));
}

struct class_node *hierarchy_find_scanned(struct hierarchy *hierarchy, struct slice name)
{
    if (is_in_java_package(name) || slice_starts_with(name, SLICE("[")))
        return NULL;
    struct class_node *node = hierarchy_find(hierarchy, name);
    hierarchy_scan(hierarchy, node);
    return node;
}

bool hierarchy_is_foreign(const struct hierarchy *hierarchy, const struct class_summary *summary)
{
    return summary->woven_for != RUNTIME_NONE &&
           (summary->woven_for != hierarchy->runtime || summary->protocol_version > PROTOCOL_VERSION);
}

/* The way down from a class to the supertype at hand. */
struct descent {
    const struct descent *subtype;
    const struct class_node *node;
    unsigned depth;
};

static struct descent descend(struct job *job, const struct descent *subtype, const struct class_node *node)
{
    for (const struct descent *step = subtype; step; step = step->subtype)
        if (slice_equals(step->node->name, node->name))
            job_fail(job, "the hierarchy is cyclic: '%s' is its own supertype", wording_full_class(job, node->name));
    if (subtype && subtype->depth == MAX_HIERARCHY_DEPTH)
        job_fail(job, "the supertypes of a class nest more than %d deep, at '%s'", MAX_HIERARCHY_DEPTH,
                 wording_full_class(job, node->name));
    return (struct descent){subtype, node, subtype ? subtype->depth + 1 : 1};
}

static void scan(struct hierarchy *hierarchy, struct class_node *node, const struct descent *subtype)
{
    const struct class_summary *summary = node->summary;
    if (!summary) {
        node->missing = node;
    } else if (!summary->origin->is_jdk) {
        struct descent here = descend(hierarchy->job, subtype, node);
        node->may_pause = summary->may_pause;
        node->foreign = hierarchy_is_foreign(hierarchy, summary) ? summary : NULL;
        for (size_t i = 0; i <= summary->interface_count; i++) {
            struct slice name = i == 0 ? summary->super_name : summary->interfaces[i - 1];
            if (name.size == 0 || is_in_java_package(name))
                continue;
            struct class_node *super = lasting_node(hierarchy, name);
            if (!super->scanned)
                scan(hierarchy, super, &here);
            node->may_pause |= super->may_pause;
            node->missing = node->missing ? node->missing : super->missing;
            node->foreign = node->foreign ? node->foreign : super->foreign;
        }
    }
    node->scanned = true;
}

void hierarchy_scan(struct hierarchy *hierarchy, struct class_node *node)
{
    if (!node->scanned)
        scan(hierarchy, node, NULL);
}

static void add_interface(struct hierarchy *hierarchy, struct class_node *node, struct class_node *interface)
{
    if (interface->stamp != hierarchy->stamp)
        node->interfaces[node->interface_count++] = interface;
    interface->stamp = hierarchy->stamp;
}

static void link_node(struct hierarchy *hierarchy, struct class_node *node, const struct descent *subtype)
{
    const struct class_summary *summary = node->summary;
    if (node->linked || !summary || summary->super_name.size == 0)
        return;
    struct job *job = hierarchy->job;
    struct descent here = descend(job, subtype, node);
    struct class_node **direct = ARENA_NEW(&job->class_arena, struct class_node *, summary->interface_count + 1U);
    size_t most = summary->interface_count;
    for (size_t i = 0; i <= summary->interface_count; i++) {
        direct[i] = lasting_node(hierarchy, i == 0 ? summary->super_name : summary->interfaces[i - 1]);
        link_node(hierarchy, direct[i], &here);
        most += direct[i]->interface_count;
    }
    size_t known = HASH_COUNT(hierarchy->nodes);
    struct arena *arena = node == hierarchy->focus ? &job->class_arena : &job->lasting_arena;
    node->interfaces = ARENA_NEW(arena, struct class_node *, most < known ? most : known);
    node->super = direct[0];
    hierarchy->stamp++;
    for (size_t i = 0; i <= summary->interface_count; i++) {
        if (i > 0)
            add_interface(hierarchy, node, direct[i]);
        for (size_t j = 0; j < direct[i]->interface_count; j++)
            add_interface(hierarchy, node, direct[i]->interfaces[j]);
    }
    node->linked = true;
}

void hierarchy_link(struct hierarchy *hierarchy, struct class_node *node)
{
    link_node(hierarchy, node, NULL);
}

bool class_extends(const struct class_node *node, struct slice name)
{
    while (node && !slice_equals(node->name, name))
        node = node->super;
    return node != NULL;
}

bool class_implements(const struct class_node *node, struct slice interface)
{
    for (size_t i = 0; i < node->interface_count; i++)
        if (slice_equals(node->interfaces[i]->name, interface))
            return true;
    return false;
}
