/* Makes ObjectOutputStream write the paused stack of a Serializable continuation. kilim.Continuation is not
 * Serializable itself, so each subclass that is gets
 *
 *     private boolean $stackFollows;
 *     private void writeObject(ObjectOutputStream out) {
 *         $stackFollows = WeftSerialization.writesStack(this, ThisClass.class);
 *         out.defaultWriteObject();                       // or the class's own code for this method
 *         WeftSerialization.writeStack(this, out, $stackFollows);
 *     }
 *     private void readObject(ObjectInputStream in) {
 *         WeftSerialization.readFields(in);               // likewise
 *         WeftSerialization.readStack(this, in, ThisClass.class, $stackFollows);
 *     }
 *
 * An Externalizable one gets the same around its own two methods. Both functions may unwind. */
#ifndef WEFT_WEAVER_SAVING_SERIAL_HOOKS_H
#define WEFT_WEAVER_SAVING_SERIAL_HOOKS_H

#include "analysis/classfile/types.h"
#include "analysis/survey/survey.h"

/* Whether the surveyed class needs them, even if it has nothing else to weave. */
bool serial_hooks_are_needed(const struct survey *survey);

void serial_hooks_add(const struct survey *survey, struct type_table *types);

#endif
