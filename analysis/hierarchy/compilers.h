/* The methods that compilers add. No programmer can give one a throws clause, so each takes after a method of the
 * source:
 *
 *     javac     bridges
 *     Kotlin    also access$..., DefaultImpls, "by" delegates, and the classes of lambdas and references
 *     Scala     also a trait's static forwarders, super, protected and inline accessors, and @varargs forwarders
 *
 * Everything here may unwind. */
#ifndef WEFT_ANALYSIS_HIERARCHY_COMPILERS_H
#define WEFT_ANALYSIS_HIERARCHY_COMPILERS_H

#include "analysis/classfile/code.h"
#include "analysis/hierarchy/summary.h"

struct compiler {
    enum language language;
    bool is_lambda_class, is_default_impls; /* of Kotlin's */
};

struct compiler compiler_of(const struct class_file *file);

/* Fills in the role, and the target if it has one, of the method that `text` names. `code` is null if it has none. */
void compiler_find_role(struct compiler compiler, const struct class_file *file, const struct member *method,
                        const struct code *code, struct method_text *text);

/* Whether the compiler made the method as the body of a lambda, or may have. */
bool compiler_made_body(enum language language, unsigned access, struct slice name);

/* Whether the compiler gave the class a number for a name, by its position in the source. */
bool compiler_numbered_class(struct slice name);

/* Whether it is the name of a method such as access$000, through which javac reaches another class's private member. */
bool compiler_numbered_accessor(struct slice name);

/* A table is a static final array, list or the like that the source has. */
bool descriptor_is_of_table(struct slice descriptor);
bool field_is_table(const struct class_file *file, const struct member *field);

/* Whether the class may hold part of another class's method: an anonymous class's code, the labels of a switch on an
 * enum, the member behind an accessor, or a table. */
bool compiler_moved_code_to(const struct class_file *file);

/* Whether Kotlin's compiler copies the method's code into its callers, which it takes from the class file. */
bool compiler_inlines(const struct class_file *file, const struct member *method);

/* It also copies the classes inside such a method, under new names, and puts the caller's lambdas into the copies. So a
 * woven Kotlin class records a hash of its name, without the package, by which a copy is known. */
uint32_t compiler_name_hash(const struct class_file *file);
bool compiler_copied_woven_class(const struct class_file *file);

#endif
