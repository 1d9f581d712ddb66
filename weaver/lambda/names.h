/* A stream knows a serialisable lambda by the name of its body, and a compiler names that by its position. So an edit
 * could give a saved lambda another's body. The weaver puts the hash of the body there instead:
 *
 *     lambda$prepare$5d2b8f1$1   becomes   lambda$prepare$body1a2b3c4d
 *
 * The compiler's deserialiser goes on knowing its own names: see deserializer.h. All of it may unwind. */
#ifndef WEFT_WEAVER_LAMBDA_NAMES_H
#define WEFT_WEAVER_LAMBDA_NAMES_H

#include "weaver/context/class_weaver.h"

/* Lambdas.java has it too. */
#define BODY_MARK "$body"

/* Whether the focus has serialisable lambdas that are to be named even if it has nothing pausable: if there is a
 * record, or the class or a lambda's interface is nested in one that has pausable methods. */
bool lambdas_need_names(struct hierarchy *hierarchy, const struct class_file *file, bool has_record);

/* Renames the bodies. Call it before they get their twins. Look-ups in the pool go on giving the compiler's names. */
void name_lambda_bodies(struct class_weaver *weaver);

/* What the lambda's target is called now. */
struct slice lambda_target_name(const struct class_weaver *weaver, const struct lambda *lambda);

#endif
