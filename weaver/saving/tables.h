/* The table that tells the runtime what a class's saved frames mean: for each pausing call, its method and line, and
 * which field of the state holds which slot of the original code. SiteReader.java reads it. It speaks of the class as
 * it was woven, so it stays true after a shrinker.
 *
 * It is the string constant $frames, which goes on in $frames1 and so on. See table_bits.h for the encodings, and
 * references.h for what a reference is.
 *
 *     table   digest of the class's name (10 bits), (1, twin, code)..., 0, (1, twin)..., 0 for the other virtual twins,
 *             1 if the source file ends in .java, its name without that, count, name of a reference...
 *     twin    digest of the name and the plain descriptor (24 bits), enum twin_kind (2)
 *     code    name, deep hash (32 bits), 1 and the shallow hash if that differs or else 0, count - 1, site...,
 *             (1, copy)..., 0
 *     site    the calls of any kind since the last site, mention of a callee, signed (line - last line),
 *             signed (number - last number - 1), mention of a state class, variables (see variables.h)
 *     copy    for a site in a finally block: its position, how much later its last copy is,
 *             digest of its exit (16 bits)
 *     callee  digest of the name and descriptor (14 bits), enum call_kind, and unless the call is virtual:
 *             1 if this class declares it, or else 0 and the digest of the class that does
 *     state   how many fields it has of each kind; then 0 for kilim/S_SHAPE, or 1 and a reference
 *
 * A state's pc is its site's number, less the count of sites up to the end of its method. So it is unique in the class,
 * and negative, which no state of an older protocol's is. */
#ifndef WEFT_WEAVER_SAVING_TABLES_H
#define WEFT_WEAVER_SAVING_TABLES_H

#include "analysis/survey/survey.h"
#include "weaver/plan/plan.h"
#include "weaver/saving/code_hash.h"
#include "weaver/saving/finally_copies.h"
#include "weaver/saving/variables.h"
#include "weaver/state/state_use.h"

enum { METHOD_DIGEST_BITS = 24, HASH_BITS = 32 };

/* One class's table, in the class arena. */
struct tables {
    struct survey *survey;
    struct neighbours neighbours;
    bool keeps_sites; /* for tables_add_method() to return */
    struct table_bits out;
    struct recent callees, states, values;
    struct references references;
    LIST(uint64_t) keys; /* of the methods that it has the code of */
    size_t site_count;
    int32_t line; /* of the last site */
};

/* What the table says of a site. */
struct tabled_site {
    uint32_t call; /* how many calls of any kind come before it */
    const struct variable *variables;
    size_t variable_count;
    struct indexes statics; /* references */
};

/* And of a method, in the method arena. `sites` is null unless the table keeps them, and has the method. */
struct tabled_method {
    struct code_hashes hashes;
    struct finally_copies copies;
    struct tabled_site *sites;
};

/* All of these may unwind. They do nothing for Kilim's runtime. */
struct tables *tables_new(struct survey *survey, struct type_table *types);

/* The pc of the site with number 0, for the method that is added next. Kilim's runtime counts from 1 in each. */
int32_t tables_first_site(const struct tables *tables, const struct plan *plan);

/* Adds a method that is woven to this plan. `states` has each group's class at the number of its first site. */
struct tabled_method tables_add_method(struct tables *tables, struct flow *flow, const struct plan *plan,
                                       struct state_use **states);

/* Puts the table in the class, which has all its twins. */
void tables_attach(struct tables *tables, struct type_table *types);

/* Adds a table's bits to a class, as the constant `name` and as many more as they need. */
void tables_add_constant(struct class_file *file, const char *name, struct slice text);

#endif
