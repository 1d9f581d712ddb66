/* The most that the weaver accepts. Each limit is far above real use, and is tested before the memory is taken. */
#ifndef WEFT_ANALYSIS_INPUT_LIMITS_H
#define WEFT_ANALYSIS_INPUT_LIMITS_H

enum {
    MEBIBYTE = 1 << 20,
    LIMIT_CLASS_MIB = 32,
    LIMIT_TEXT_MIB = 16,          /* a manifest or an argument file */
    LIMIT_RECORD_MIB = 1024,      /* a record of releases */
    LIMIT_NESTED_JAR_MIB = 512,   /* one jar in another, inflated */
    LIMIT_JAR_CLASSES_MIB = 4096, /* all the classes of one input jar, inflated */
    LIMIT_FOLDER_DEPTH = 256,
    LIMIT_RELEASES = 64 /* folders under META-INF/versions */
};

#endif
