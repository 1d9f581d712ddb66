/* The state that the parts of the weaver share while they work on one class. Every function here may unwind. */
#ifndef WEFT_WEAVER_CONTEXT_CLASS_WEAVER_H
#define WEFT_WEAVER_CONTEXT_CLASS_WEAVER_H

#include "analysis/classfile/types.h"
#include "analysis/survey/survey.h"
#include "weaver/plan/planner.h"
#include "weaver/protocol/protocol.h"
#include "weaver/saving/tables.h"
#include "weaver/state/state_class.h"

/* What a lambda calls once it is woven, and so what a stream knows it by. */
struct lambda_target {
    struct member_ref method;
    enum handle_kind kind;
    bool is_adapter;
};

struct class_weaver {
    struct job *job;
    struct class_file *file;
    struct pool *pool;
    struct survey *survey;
    struct type_table types;
    vtype this_type;
    const struct protocol *protocol;
    struct planner planner;
    struct state_binder states;
    struct tables *tables;
    struct generated_classes generated; /* the classes that must be in place before this one is */
    struct lambda_target *targets;      /* for each lambda in the survey, after rewrite_lambdas() */
    unsigned *twin_indexes;             /* by the pool index of a plain method */
    unsigned receiver_test;             /* the pool index of that method, once some site needs it */
    unsigned method_count, site_count;
    struct description *description; /* null unless there is a record */
    struct explanation *explanation;
};

/* The pool index of the twin of the method at this index. */
unsigned twin_index(struct class_weaver *weaver, unsigned plain);

#endif
