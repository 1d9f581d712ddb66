/* The names that mark pausable and woven code, and the twin convention: `R m(args) throws Pausable` is the plain
 * form, and `R m(args, Fiber)` is its twin. */
#ifndef WEFT_ANALYSIS_HIERARCHY_CONVENTION_H
#define WEFT_ANALYSIS_HIERARCHY_CONVENTION_H

#include "support/arena.h"

#define FIBER "kilim/Fiber"
#define FIBER_TYPE "L" FIBER ";"
#define STATE "kilim/State"
#define STATE_TYPE "L" STATE ";"
#define STATE_CLASS_PREFIX "kilim/S_"
#define PROTOCOL_CLASS "kilim/WeftProtocol2"
#define THIRD_PROTOCOL_CLASS "kilim/WeftProtocol3"
#define RUNTIME_MODULE "kilim"
#define PAUSABLE "kilim/Pausable"
#define NOT_PAUSABLE "kilim/NotPausable"
#define CONTINUATION "kilim/Continuation"
#define TASK "kilim/Task"
#define ITERATOR "java/util/Iterator"
#define OBJECT "java/lang/Object"
#define OBJECT_TYPE "L" OBJECT ";"

#define WOVEN_FIELD "$isWoven"
/* The field that holds the table of a class's frames, and the method that gives what the table refers to. */
#define TABLE_NAME "$frames"

/* A class attribute: u1 enum runtime, u1 protocol version, and for Kotlin u4 compiler_name_hash().
 * Kilim's weaver leaves only the field. */
#define PROTOCOL_ATTRIBUTE "WeftProtocol"
enum { PROTOCOL_VERSION = 3 };

/* Whether the last parameter is a Fiber. Such a method is a twin, and never pausable itself. */
bool descriptor_is_twin(struct slice descriptor);

/* Adds or removes that parameter. */
struct slice descriptor_to_twin(struct arena *arena, struct slice plain);
struct slice descriptor_to_plain(struct arena *arena, struct slice twin);

#endif
