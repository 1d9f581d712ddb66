/* Names what a save holds at a pause, so that the next version can find each value again. What the source has not
 * named gets a name in brackets:
 *
 *     (item)       the iterator of the for-each loop over `item`; an array's loop has three, (item)2 and (item)3
 *     (thrown)     the exception for which a finally block is running, and (result) for the value to return
 *     (receiver)   the object that the call was made on
 *     (total+)     a value in an unfinished expression, by its print without the constants
 *
 * All of it may unwind. */
#ifndef WEFT_WEAVER_DESCRIBE_HOLDINGS_H
#define WEFT_WEAVER_DESCRIBE_HOLDINGS_H

#include "weaver/describe/prints.h"

struct pause_facts {
    struct class_weaver *weaver;
    struct flow *flow;
    const struct prints *prints;
    const struct plan *plan;
    struct local_variables generics; /* the LocalVariableTypeTable */
    const struct site *site;
    const struct tabled_site *tabled;
};

/* Appends a word for each static field that the save may name, and then for each value, each after a space. */
void holdings_describe(const struct pause_facts *pause, struct buffer *out);

/* A variable that no stream can take, and its type. Both are in the class arena. */
struct misfit {
    const char *name, *type;
};

/* False if the variable at this position may well be serialisable. */
bool holdings_find_misfit(const struct pause_facts *pause, size_t position, struct misfit *misfit);

#endif
