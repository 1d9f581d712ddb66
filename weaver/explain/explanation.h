/* What the weaver did to a class, as plain data for people to read. It lives in the job's class arena; text is UTF-8.
 */
#ifndef WEFT_WEAVER_EXPLAIN_EXPLANATION_H
#define WEFT_WEAVER_EXPLAIN_EXPLANATION_H

#include "support/arena.h"

struct explained_call {
    unsigned offset, line;
    const char *callee;
    const char *state_class; /* null if the method needs no state */
    LIST(const char *) saved;
};

struct explained_edge {
    size_t block;
    bool is_exception;
};

struct explained_block {
    unsigned first_offset, last_offset;
    unsigned first_line, last_line; /* 0 if unknown */
    size_t first_call, call_count;  /* among the method's calls */
    bool is_reachable;
    LIST(struct explained_edge) edges;
};

struct explained_method {
    const char *title;          /* "Cart.total(int)" */
    const char *name;           /* "total" */
    const char *enclosing_name; /* the same, or for a lambda the method that it is written in */
    unsigned line;
    bool is_pausable;
    bool routes_locks; /* its plain code or its method references take locks through the runtime */
    const char *reason;
    size_t size_before, size_after; /* bytes of code; 0 unless the method is woven */
    LIST(struct explained_call) calls;
    LIST(struct explained_block) blocks;
};

struct explanation {
    const char *class_name, *source_file, *runtime;
    LIST(struct explained_method) methods; /* those that the class declares, in order; then adapters */
};

#endif
