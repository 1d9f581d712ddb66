/* Companions: generated interfaces that give a woven lambda its plain form, which proxies and reflection call.
 *
 * The JVM's lambda class has one method, the twin. So it also implements an interface such as
 *
 *     interface $L_Step_3fa2... extends Step {
 *         default R m(args) { return m(args, WeftProtocol2.blockingFiber()); }
 *     }
 *
 * Those for the interfaces in kilim.Pausable are part of the runtime. Any other goes in the lambda's own package.
 * Kilim's runtime has none, since no plain form runs there. Both functions may unwind. */
#ifndef WEFT_WEAVER_LAMBDA_COMPANION_H
#define WEFT_WEAVER_LAMBDA_COMPANION_H

#include "weaver/context/class_weaver.h"

/* The name of the lambda's companion, which is generated if need be; empty if it has none. */
struct slice provide_companion(struct class_weaver *weaver, const struct metafactory *factory);

/* If the class is one of the interfaces in kilim.Pausable, generates its companion. */
void provide_runtime_companion(struct class_weaver *weaver);

#endif
