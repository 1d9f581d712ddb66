/* Keeps a twin out of a compiler's way. Debuggers and coverage tools skip synthetic methods, so a twin is not one, and
 * compilers see it. Where that would change what compiles, its generic signature gets a type variable that nothing
 * uses, which leaves its erasure as it is:
 *
 *   - Beside an overload with one more parameter, find("a", null) would be ambiguous, or mean the twin. The variable
 *     then has bounds that cannot be inferred, so the twin is applicable only with an explicit type argument.
 *   - A class that overrides a default method of two interfaces would inherit two twins that clash. The variable's
 *     bound names the interface, so they differ. javac then objects to their one erasure, unless some supertype has a
 *     method of that erasure too. A private static one will do, and is never inherited. */
#ifndef WEFT_WEAVER_MEMBERS_TWIN_SIGNATURE_H
#define WEFT_WEAVER_MEMBERS_TWIN_SIGNATURE_H

#include "analysis/classfile/types.h"
#include "analysis/survey/survey.h"

/* Gives the twin of a method with code such a signature, if it needs one. May unwind. */
void add_twin_signature(struct survey *survey, struct type_table *types, struct member *twin);

/* A twin's own class cannot know of a rival in a subclass. So the subclass gets such a private method, by which javac
 * takes the twin for overridden. May unwind. */
void hide_inherited_twins(struct survey *survey, struct type_table *types);

#endif
