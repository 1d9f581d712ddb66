/* Writes what a method does as its source would, from its code: step("pack" + box), this.total = total + 1, if paid.
 * Such a print is how two versions of the method are matched. So it hides what differs from one compiler to the next:
 * how strings are joined, boxing, casts, accessors and the maps of switches. Prints are in users' records.
 *
 * An event is a call, a store or a test that must not change sides of a pause. Declarations are none, since a save
 * holds their values. Nor are the JDK's calls that have no effect, or the getters that only fill in a message. */
#ifndef WEFT_WEAVER_DESCRIBE_PRINTS_H
#define WEFT_WEAVER_DESCRIBE_PRINTS_H

#include "analysis/classfile/debug_tables.h"
#include "weaver/context/class_weaver.h"

/* All by instruction, and in the method arena. */
struct prints {
    struct slice *events; /* empty where there is none */
    struct slice **stack; /* at a pausing call, each slot of the operand stack */
    vtype *made;          /* the type of the value that it makes */
    struct local_variables declared;
};

/* Takes an analysed flow of the class that is being woven. May unwind. */
struct prints prints_make(struct class_weaver *weaver, struct flow *flow);

/* The survey's lambda that the instruction makes, or null. */
const struct lambda *lambda_made_by(const struct survey *survey, const struct insn *insn);

/* The anonymous class that it allocates, if that can be serialised; or null. May unwind. */
struct neighbour *saved_anonymous_made_by(struct class_weaver *weaver, const struct insn *insn);

#endif
