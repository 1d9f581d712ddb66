/* The BootstrapMethods attribute (JVMS 4.7.23), and the arguments of LambdaMetafactory in it. All of it may unwind. */
#ifndef WEFT_ANALYSIS_CLASSFILE_BOOTSTRAP_H
#define WEFT_ANALYSIS_CLASSFILE_BOOTSTRAP_H

#include "analysis/classfile/class_file.h"

/* Each item is one entry's bytes: u2 method handle, u2 count, u2 arguments[count]. */
struct bootstraps {
    struct slice *items;
    size_t count, capacity;
};

/* The positions of a metafactory's arguments. Only altMetafactory has the flags and what follows them. */
enum metafactory_argument { ARGUMENT_ERASED_TYPE, ARGUMENT_TARGET, ARGUMENT_INSTANTIATED_TYPE, ARGUMENT_FLAGS };

struct metafactory {
    struct slice entry;
    struct member_ref call_site; /* the method's name, and (captured values)interface */
    struct slice interface;
    struct slice erased_type, instantiated_type;
    enum handle_kind target_kind;
    unsigned target; /* the pool index of the method */
    bool is_serializable;
    size_t first_marker, marker_count, first_bridge, bridge_count; /* positions among the arguments */
};

void bootstraps_read(struct bootstraps *bootstraps, const struct class_file *file);

/* Replaces the attribute. */
void bootstraps_write(const struct bootstraps *bootstraps, struct class_file *file);

/* The pool index of the entry's argument at this position. */
unsigned bootstrap_argument(struct job *job, struct slice entry, size_t position);

/* False if the call site at this pool index has some other bootstrap method. */
bool metafactory_read(struct metafactory *factory, const struct pool *pool, const struct bootstraps *bootstraps,
                      unsigned call_site);

#endif
