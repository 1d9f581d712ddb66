/* Fills in an explanation. Each function may unwind. */
#ifndef WEFT_WEAVER_EXPLAIN_EXPLAIN_H
#define WEFT_WEAVER_EXPLAIN_EXPLAIN_H

#include "weaver/emit/emitter.h"
#include "weaver/explain/explanation.h"

/* Lists the class's methods, and why each is pausable or not. */
void explain_class(struct explanation *explanation, const struct survey *survey);

/* Adds what was done to the survey's method `surveyed`, or to an adapter for one of its lambdas. */
void explain_twin(struct explanation *explanation, const struct emitter *emitter, size_t surveyed, bool is_adapter);

/* Notes that the finished class's method with this key goes through the runtime for its locks. */
void explain_locks(struct explanation *explanation, const struct survey *survey, uint64_t key);

#endif
