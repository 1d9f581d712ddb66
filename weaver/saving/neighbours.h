/* What a method says in the source, and the compiler has put elsewhere under a number that other methods have a say in:
 * the bodies of its lambdas and anonymous classes, the labels of its switches on enums, the members that it reaches
 * through accessors, and the static tables that it reads. The summary of a class that may hold such things keeps its
 * bytes. All of it may unwind. */
#ifndef WEFT_WEAVER_SAVING_NEIGHBOURS_H
#define WEFT_WEAVER_SAVING_NEIGHBOURS_H

#include "analysis/classfile/bootstrap.h"
#include "flow/flow.h"

/* Each is 0 until it is known. */
struct constant_hashes {
    uint64_t deep, shallow;
    uint64_t table; /* of a static field; it stays 0 if that is none */
    bool knows_table;
};

/* A class whose code can be read. */
struct neighbour {
    const struct class_summary *summary;
    const struct class_file *file;
    struct type_table *types;
    const struct bootstraps *bootstraps;
    /* For code_hash.c, by pool index and by method. Null until they are needed. */
    struct constant_hashes *constants;
    uint64_t *method_hashes;
};

/* Those of one class, in the class arena. Start it with all but the last set. */
struct neighbours {
    struct hierarchy *hierarchy;
    struct neighbour own;
    LIST(struct neighbour *) others;
};

enum { NO_METHOD = -1 };

/* The index of the method that the reference names, if it is the class's own. */
int neighbour_method(const struct neighbour *class, struct member_ref method);

/* The anonymous class of this name. Null if it is `user` or lies around that, is not anonymous, or cannot be found. */
struct neighbour *neighbour_made_by(struct neighbours *neighbours, const struct neighbour *user, struct slice name);

/* A class's name or a descriptor, without the digits that follow a '$' and end a name or a part of one. */
struct slice without_class_numbers(struct arena *arena, struct slice text);

bool class_is_serializable(struct hierarchy *hierarchy, struct slice name);

/* What an accessor does. */
struct access {
    enum opcode op; /* its last use of the member */
    struct member_ref member;
    uint32_t ops; /* tells x++ from x += y */
};

/* False if the method is no accessor. */
bool neighbour_access(struct neighbours *neighbours, struct member_ref method, struct access *access);

/* Whether a field or method of this name gives the array that takes an enum's ordinals to a switch's keys. */
bool is_switch_map(struct slice name);

/* For each key of the switch at this index, the name of its constant or nothing. Null unless it is on an enum. */
const struct slice *switch_labels(struct neighbours *neighbours, const struct flow *flow, uint32_t index);

/* A static final array or collection. A save knows its place in one by number, so its elements are as good as code. */
struct table {
    struct neighbour *class;
    struct flow flow;     /* of the class's initialiser, only decoded */
    struct indexes insns; /* the statements there that set it or use it */
};

/* False if the field is none. The result is in the method arena. */
bool table_find(struct neighbours *neighbours, struct member_ref field, struct table *table);

/* The name that a record has for the class that is being woven. It is the class's own, but for the body of an enum's
 * constant, which has the enum's, '#' and the constant's. */
struct slice recorded_class_name(struct neighbours *neighbours);

#endif
