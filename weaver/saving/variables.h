/* Writes what each pausing call of one method has in its slots. SiteReader.java reads it.
 *
 *     variables  if the last call had any: 1 if all of them stay, or else 0 and a bit for each that says if it stays;
 *                count, (is on the stack, slot, mention of a value)...;
 *                if any has a field: 1 if each has the next of its kind, or else 0 and a signed step for each;
 *                the static fields, as statics.h says
 *     value      type, is in a field, has a name, [name], enum value_origin, and then
 *                for a number: 1 and a signed number, or 0 and 64 bits;  for a string: its text;
 *                for a class: a reference;  for a temporary: its depth - 1;
 *                for another reference: 1 and its class's digest, or 0 for any class
 *
 * They are in the order of their slots, locals first. A type is a position in "LIJDFZCBS". A slot is left out if it has
 * neither a name nor a field. */
#ifndef WEFT_WEAVER_SAVING_VARIABLES_H
#define WEFT_WEAVER_SAVING_VARIABLES_H

#include "analysis/classfile/debug_tables.h"
#include "weaver/plan/plan.h"
#include "weaver/saving/references.h"
#include "weaver/saving/statics.h"
#include "weaver/saving/table_bits.h"
#include "weaver/saving/temporaries.h"

enum { CLASS_DIGEST_BITS = 10 };

/* What the code shows of a value. A null is the number 0. */
enum value_origin {
    ORIGIN_UNKNOWN,
    ORIGIN_NUMBER,
    ORIGIN_TEMPORARY,
    ORIGIN_LOOP,
    ORIGIN_ITERATOR, /* one that the method made, and does more with than step it */
    ORIGIN_STRING,
    ORIGIN_CLASS,
    ORIGIN_THIS,
};

/* The first five are in the order of a state's fields. The others are ints that the debug table knows better. */
static const char VARIABLE_TYPES[] = "LIJDFZCBS";

struct variable {
    unsigned slot, type, name;
    unsigned detail; /* a temporary's depth, or the digest of another object's class plus one, or 0 */
    enum value_origin origin;
    const struct insn *constant; /* null for a zero that no instruction stands for */
    bool is_in_field, is_new;
    enum field_kind kind;
    unsigned field; /* among those of its kind */
};

struct variable_writer {
    struct table_bits *out;
    struct recent *values;
    struct references *references;
    struct flow *flow;
    const struct plan *plan;
    struct temporaries *temporaries;
    struct static_finder *statics;
    struct local_variables declared;
    const struct local_variable **declared_by_slot; /* at this call */
    struct variable *last, *next;                   /* `last` has those that were written last */
    size_t last_count;
};

/* Both may unwind. */
struct variable_writer variable_writer_new(struct table_bits *out, struct recent *values, struct references *references,
                                           struct flow *flow, const struct plan *plan);
void variables_write(struct variable_writer *writer, const struct site *site);

#endif
