/* What other classes need to know about a class: its supertypes and its methods, without their code.
 * A summary never changes once it is read, so threads share it freely. */
#ifndef WEFT_ANALYSIS_HIERARCHY_SUMMARY_H
#define WEFT_ANALYSIS_HIERARCHY_SUMMARY_H

#include "support/hash_index.h"
#include "support/job.h"

/* The runtime that a class is woven for. */
enum runtime { RUNTIME_NONE, RUNTIME_WEFT, RUNTIME_KILIM };

/* What follows if woven code calls a pausable method in some place, and that method is not woven. */
enum unwoven_use { UNWOVEN_WARNS, UNWOVEN_IS_REFUSED, UNWOVEN_IS_EXPECTED };

/* A place that classes come from: a folder, a jar or the JDK. It outlives its summaries. */
struct origin {
    const char *path; /* for messages */
    bool is_input;    /* its classes are woven in this run, unless they are excluded */
    bool is_stored;   /* what is woven from it goes to files, and not straight into a JVM */
    bool is_jdk;
    enum unwoven_use unwoven_use; /* unless it is an input */
    /* For a module, the packages ("java/util") that it exports to every other module. */
    bool is_module;
    const struct slice *exports;
    size_t export_count;
    bool lacks_runtime; /* its descriptor does not require the runtime, so its classes may be unable to call that */
};

enum language { LANGUAGE_JAVA, LANGUAGE_KOTLIN, LANGUAGE_SCALA };

/* What decides whether a method is pausable. compilers.h tells which methods have which. */
enum method_role {
    ROLE_NONE,
    ROLE_DECLARED,  /* it throws Pausable */
    ROLE_FORWARDER, /* its target, which is all that it calls */
    ROLE_LAMBDA,    /* its target, which it implements in the class of a lambda */
    ROLE_PART,      /* its own calls. It was lifted out of another method of its class, so only the survey asks */
    ROLE_GETTER,    /* nothing. It only returns a static field, and has that field's class and name for a name */
};

/* The text of a method that may be pausable. Other methods are known by their key alone. */
struct method_text {
    struct slice name, descriptor;
    enum method_role role;
    struct slice target_owner; /* empty if the role has no target */
    uint64_t target_key;
};

enum { NAME_HASH_BITS = 22, NAME_HASH_MASK = (1 << NAME_HASH_BITS) - 1 };

struct method_summary {
    uint64_t key;                   /* method_key() of the name and descriptor */
    const struct method_text *text; /* null if it has no role */
    uint16_t access;
    uint16_t line;                                     /* the first line of its code; 0 if unknown */
    unsigned name_hash : NAME_HASH_BITS;               /* the low bits of slice_hash(name, 0) */
    unsigned parameter_count : 8;                      /* but 0 unless the last is a reference other than a Fiber */
    bool throws_pausable : 1, throws_not_pausable : 1; /* the second cancels the first */
};

struct class_summary {
    struct slice name, super_name; /* in internal form: "java/lang/Object", whose super_name is empty */
    struct slice source_file;      /* empty if unknown */
    /* The class file, if it holds part of what other classes' methods mean: see weaver/saving/neighbours.h. */
    struct slice bytes;
    const struct origin *origin;
    const struct slice *interfaces;
    const struct method_summary *methods; /* in the class file's order */
    struct hash_index method_index;       /* their positions, plus one, by key */
    uint16_t interface_count, method_count, access, major_version;
    enum runtime woven_for; /* RUNTIME_NONE if it is not woven; a state class names the runtime that it fits */
    unsigned protocol_version;
    enum language language;
    /* If Kilim's own weaver wove it: the class as it was before, which is how a run for Weft's runtime sees it. */
    const struct class_summary *unwoven;
    bool needs_converting; /* this is such a view */
    bool may_pause;        /* one of its own methods throws Pausable, or stands in for an interface's */
};

/* Where a hierarchy finds other classes. Both functions run on the job's thread and may unwind through it. */
struct class_source {
    /* The class with this internal name, or null if there is none. The summary outlives the hierarchy. */
    const struct class_summary *(*find)(void *context, struct job *job, struct slice name);
    /* Whether the runtime itself ships this state class ("kilim/S_O2I"), so that no output needs to hold it. */
    bool (*runtime_has)(void *context, struct job *job, struct slice name);
    void *context;
};

/* Which runtime this kilim/Fiber belongs to. */
enum runtime summary_runtime(const struct class_summary *fiber);

/* Whether it is a state class that Kilim's own weaver made. Conversion leaves no use for those. */
bool summary_is_kilims_state_class(const struct class_summary *summary);

uint64_t method_key(struct slice name, struct slice descriptor);

/* The method that the class itself declares, or null. */
const struct method_summary *summary_method(const struct class_summary *summary, uint64_t key);

/* Where the method index has that key, or would have it. */
uint32_t *summary_index_place(const struct class_summary *summary, uint64_t key);

/* "shop/Cart.java" and the line; or where the class file is, if it names no source. May unwind. */
struct place summary_place(struct job *job, const struct class_summary *summary, unsigned line);

#endif
