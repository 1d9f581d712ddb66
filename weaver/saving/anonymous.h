/* A stream knows an anonymous class by its number, so an edit elsewhere could give a saved object another's code. One
 * that is serialisable, and lies in a class with pausable methods, therefore writes the hash of its code:
 *
 *     private void writeObject(ObjectOutputStream out) { out.defaultWriteObject(); out.writeInt(HASH); }
 *     private void readObject(ObjectInputStream in) {
 *         in.defaultReadObject();
 *         WeftSerialization.readBody(this, in, HASH);
 *     }
 *
 * That does not make it a woven class. One with hooks of its own is left alone. */
#ifndef WEFT_WEAVER_SAVING_ANONYMOUS_H
#define WEFT_WEAVER_SAVING_ANONYMOUS_H

#include "analysis/survey/survey.h"

/* Call it before any member changes. False if the class needs nothing. May unwind. */
bool anonymous_add_hooks(const struct survey *survey);

#endif
