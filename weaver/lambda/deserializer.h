/* Keeps serializable lambdas loadable. The compiler's $deserializeLambda$ knows each lambda by its unwoven names and
 * descriptors. So code goes in front of it that knows the woven ones and makes those lambdas itself. Streams that the
 * unwoven class wrote pass straight through. Both functions may unwind. */
#ifndef WEFT_WEAVER_LAMBDA_DESERIALIZER_H
#define WEFT_WEAVER_LAMBDA_DESERIALIZER_H

#include "weaver/context/class_weaver.h"

/* The compiler's method gets another name, and a new one calls it. On Weft's runtime that first has Lambdas.java turn
 * the names of names.h, and those of recorded releases, into the compiler's. */
void wrap_lambda_deserializer(struct class_weaver *weaver);

/* A call site as it has become. */
struct retargeted_lambda {
    unsigned call_site; /* its index in the pool */
    struct metafactory factory;
    struct member_ref target;
};

/* For lambdas whose targets are now static methods. The code goes into the method itself, so no member is added. */
void extend_lambda_deserializer(struct hierarchy *hierarchy, struct type_table *types, struct class_file *file,
                                const struct retargeted_lambda *lambdas, size_t count);

#endif
