/* The classes that one Java class loader can see, as a class_source. Class files come from calls back to a
 * weft.tools.ClassFiles, which reads the loader's resources and never loads a class. */
#ifndef WEFT_WEAVER_JNI_LOADER_H
#define WEFT_WEAVER_JNI_LOADER_H

#include "weaver/jni/java.h"
#include "weaver/weave.h"

/* The summaries and origins read so far for one loader. Any number of threads may use it at once. */
struct loader_cache;

/* Null if memory runs out. Neither function unwinds. */
struct loader_cache *loader_cache_new(void);
void loader_cache_free(struct loader_cache *cache);

/* One call from Java, on one thread. */
struct loader {
    JNIEnv *env;
    jobject class_files;
    struct loader_cache *cache;
    /* The class at hand, which stands in for its class file: another agent may have changed it, or it may have none. */
    struct class_summary *current;
};

/* The functions below unwind when Java throws, and leave the exception pending. They hold no lock while Java runs. */

struct class_source loader_source(struct loader *loader);

/* The folder, jar or module that holds this class. It lives as long as the cache. */
const struct origin *loader_origin(struct loader *loader, struct job *job, jstring name);

#endif
