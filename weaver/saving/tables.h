/* The table that tells the runtime what a class's saved frames mean: for each pausing call, which field of the state
 * holds which slot of the original code. No running code reads it. SiteReader.java does.
 *
 * It is the string constant $weft, which goes on in $weft1 and so on. See table_bits.h for the encodings.
 *
 *     table   (1, method)..., 0
 *     method  digest of the name and descriptor (24 bits), code hash (32), saves a state, count - 1, site...
 *     site    the calls of any kind since the last site, mention of a callee,
 *             if it saves a state: signed (number - last number - 1), mention of a state class;
 *             variables (see variables.h)
 *     callee  digest of the name and descriptor (14 bits), enum call_kind, and unless the call is virtual:
 *             1 if this class declares it, or else 0 and the digest of the class that does
 *     state   how many fields it has of each kind; then 0 for kilim/S_SHAPE, or 1 and what follows the shape in the
 *             name of a class of this package
 *
 * It has no lines and no names of methods, since a stack trace of the paused frames gives those. */
#ifndef WEFT_WEAVER_SAVING_TABLES_H
#define WEFT_WEAVER_SAVING_TABLES_H

#include "analysis/survey/survey.h"
#include "weaver/plan/plan.h"
#include "weaver/saving/code_hash.h"
#include "weaver/saving/table_bits.h"
#include "weaver/state/state_use.h"

/* One class's table, in the class arena. */
struct tables {
    struct survey *survey;
    struct code_hasher hasher;
    struct table_bits out;
    struct recent callees, states, values;
};

/* All of these may unwind. They do nothing for Kilim's runtime. */
struct tables *tables_new(struct survey *survey);

/* Adds a method that is woven to this plan. `states` has each group's class at the number of its first site. */
void tables_add_method(struct tables *tables, struct flow *flow, const struct plan *plan, struct state_use **states);

/* Puts the table in the class, if it has any method. */
void tables_attach(struct tables *tables);

#endif
