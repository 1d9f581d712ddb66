/* Describes a class as it is now, in the words of a record: each method that a save can pause in, and each that makes
 * a lambda or an anonymous class that a save can hold. Methods are drafted as they get their twins. Which of them count
 * is known only when all have been. It all lives in the class arena, and may unwind. */
#ifndef WEFT_WEAVER_DESCRIBE_DESCRIPTION_H
#define WEFT_WEAVER_DESCRIBE_DESCRIPTION_H

#include "weaver/context/class_weaver.h"

/* The flag says that the class is woven for its serialisable lambdas alone. */
struct description *description_new(struct class_weaver *weaver, bool is_for_lambdas);

/* Drafts a method that the table has just been given. `surveyed` is for messages. */
void description_add_twin(struct description *description, struct flow *flow, const struct plan *plan,
                          const struct tabled_method *tabled, size_t surveyed);

/* The text. Call it after rewrite_lambdas(), while the plain forms still have their code. It warns of variables that
 * cannot be saved, but for those in the methods that `ignores` accepts by their names. */
struct slice description_finish(struct description *description,
                                bool (*ignores)(const void *context, struct slice name), const void *context);

#endif
