/* Takes one pausable method through the pipeline: analyse, plan, emit. */
#ifndef WEFT_WEAVER_TWIN_TWIN_H
#define WEFT_WEAVER_TWIN_TWIN_H

#include "weaver/context/class_weaver.h"

/* A method's code, and how to speak of it. `surveyed` is its index, or that of the method whose lambda it serves. */
struct method_source {
    struct member method;
    size_t surveyed;
    bool is_adapter;
};

/* Adds the woven twin of a method to the class. May unwind. */
void add_twin(struct class_weaver *weaver, const struct method_source *source);

#endif
