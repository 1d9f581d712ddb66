/* Adapters: static methods that stand between the JVM's lambda class and a method reference's target.
 *
 * Resuming passes nulls through that class, and pausing returns one, so it must not unbox them or call a method on
 * them. A plain target takes no fiber, and a virtual one needs its receiver tested.
 * An adapter does those things itself, and is woven like any method. */
#ifndef WEFT_WEAVER_LAMBDA_ADAPTER_H
#define WEFT_WEAVER_LAMBDA_ADAPTER_H

#include "weaver/context/class_weaver.h"

/* Whether the lambda's target cannot stand behind the JVM's lambda class as it is. May unwind. */
bool lambda_needs_adapter(struct class_weaver *weaver, const struct lambda *lambda);

/* Adds a method that can, unless the class has it already, and names its twin. May unwind. */
struct member_ref add_adapter(struct class_weaver *weaver, const struct lambda *lambda);

/* Unboxes the value on the stack as a lambda class would, if `given` is a reference and `wanted` is not. */
void emit_unboxing(struct assembler *out, struct slice given, struct slice wanted);

#endif
