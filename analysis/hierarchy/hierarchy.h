/* Classes by name, with their supertypes. One thread owns a hierarchy; it asks its source about each name once.
 *
 * Classes of the JDK never pause, so most questions stop at them and never open the JDK. Any function that takes the
 * hierarchy may unwind: for a malformed class, a cycle, or supertypes nested deeper than MAX_HIERARCHY_DEPTH. */
#ifndef WEFT_ANALYSIS_HIERARCHY_HIERARCHY_H
#define WEFT_ANALYSIS_HIERARCHY_HIERARCHY_H

#include "analysis/hierarchy/summary.h"
#include "support/hash.h"

enum { MAX_HIERARCHY_DEPTH = 512 };

struct class_node {
    struct slice name;
    const struct class_summary *summary; /* null if the class cannot be found */

    /* After hierarchy_scan(). Each covers the class and its supertypes outside the JDK. */
    bool scanned;
    bool may_pause;                      /* some method throws Pausable */
    const struct class_node *missing;    /* one that cannot be found */
    const struct class_summary *foreign; /* one that is woven for another runtime */

    /* After hierarchy_link(). */
    bool linked;
    struct class_node *super;
    struct class_node **interfaces; /* all of them: inherited ones too, each once */
    size_t interface_count;

    unsigned stamp;
    UT_hash_handle hh;
};

struct hierarchy {
    struct job *job;
    struct class_source source;
    enum runtime runtime;
    struct class_node *nodes;
    struct class_node *focus;
    unsigned stamp;
};

void hierarchy_release(struct hierarchy *hierarchy);

/* Makes `summary` the class that its name means, until the next call. The source need not know it. */
struct class_node *hierarchy_focus(struct hierarchy *hierarchy, const struct class_summary *summary);

/* The node for a name, never null. */
struct class_node *hierarchy_find(struct hierarchy *hierarchy, struct slice name);

/* The same, scanned; but null for an array or a class in java.*, with no look-up. */
struct class_node *hierarchy_find_scanned(struct hierarchy *hierarchy, struct slice name);

void hierarchy_scan(struct hierarchy *hierarchy, struct class_node *node);
void hierarchy_link(struct hierarchy *hierarchy, struct class_node *node);

/* Whether the linked class has this interface among its supertypes. */
bool class_implements(const struct class_node *node, struct slice interface);

/* Whether it is that class, or has it among its superclasses. */
bool class_extends(const struct class_node *node, struct slice name);

/* Whether the class is woven for a runtime, or a version of it, that this hierarchy's runtime cannot stand in for. */
bool hierarchy_is_foreign(const struct hierarchy *hierarchy, const struct class_summary *summary);

#endif
