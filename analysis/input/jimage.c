#include "analysis/input/jimage.h"

#include "analysis/input/file.h"
#include "analysis/input/inflate.h"
#include "analysis/input/limits.h"

#define IMAGE_MAGIC 0xcafedadaU
#define COMPRESSED_MAGIC 0xcafefafaU
#define HASH_MULTIPLIER 0x01000193U

/* The header's fields, of four bytes each. */
enum { MAGIC, IMAGE_VERSION, FLAGS, RESOURCE_COUNT, TABLE_LENGTH, LOCATIONS_SIZE, STRINGS_SIZE, HEADER_FIELDS };

/* A location's attributes. Later versions add kinds, which are passed over. */
enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, COMPRESSED_SIZE, SIZE, ATTRIBUTE_KINDS };

/* Offsets in the header that `jlink --compress` puts before a resource. */
enum { COMPRESSED_METHOD = 20, COMPRESSED_HEADER_SIZE = 29 };

struct location {
    uint64_t attributes[ATTRIBUTE_KINDS];
};

static struct slice part(struct job *job, const struct jimage *image, struct slice whole, uint64_t start, uint64_t size)
{
    if (start > whole.size || size > whole.size - start)
        file_fail(job, image->path, "corrupt or truncated JDK image: an offset is out of range");
    return slice_cut(whole, start, start + size);
}

static uint32_t word_at(struct job *job, const struct jimage *image, struct slice whole, uint64_t offset)
{
    uint32_t word;
    memcpy(&word, part(job, image, whole, offset, sizeof word).at, sizeof word);
    return word;
}

static struct slice string_at(struct job *job, const struct jimage *image, uint64_t offset)
{
    const char *start = part(job, image, image->strings, offset, 1).at;
    return (struct slice){start, strnlen(start, image->strings.size - offset)};
}

static struct slice take(struct job *job, const struct jimage *image, struct slice *rest, uint64_t size)
{
    struct slice taken = part(job, image, *rest, 0, size);
    *rest = slice_cut(*rest, taken.size, rest->size);
    return taken;
}

struct jimage jimage_open(struct job *job, const char *path, struct slice bytes)
{
    struct jimage image = {.path = path};
    uint32_t header[HEADER_FIELDS];
    memcpy(header, take(job, &image, &bytes, sizeof header).at, sizeof header);
    if (header[MAGIC] != IMAGE_MAGIC)
        file_fail(job, path, "not a JDK image for this kind of machine");
    if (header[IMAGE_VERSION] >> 16 != 1)
        file_fail(job, path, "the JDK image has version %u, and this weaver reads version 1",
                  header[IMAGE_VERSION] >> 16);
    image.table_length = header[TABLE_LENGTH];
    image.redirects = take(job, &image, &bytes, (uint64_t)image.table_length * 4);
    image.offsets = take(job, &image, &bytes, (uint64_t)image.table_length * 4);
    image.locations = take(job, &image, &bytes, header[LOCATIONS_SIZE]);
    image.strings = take(job, &image, &bytes, header[STRINGS_SIZE]);
    image.resources = bytes;
    return image;
}

static uint32_t name_hash(const char *name, uint32_t seed)
{
    for (; *name; name++)
        seed = (seed * HASH_MULTIPLIER) ^ (uint8_t)*name;
    return seed & INT32_MAX;
}

/* Each attribute is a byte, with the kind in five bits and the length less one in three, then a big-endian value. */
static struct location location_at(struct job *job, const struct jimage *image, uint64_t offset)
{
    struct location location = {0};
    for (;;) {
        uint8_t tag = (uint8_t)*part(job, image, image->locations, offset++, 1).at;
        if (tag >> 3 == END)
            return location;
        struct slice digits = part(job, image, image->locations, offset, (tag & 7U) + 1);
        offset += digits.size;
        uint64_t value = 0;
        for (size_t i = 0; i < digits.size; i++)
            value = value << 8 | (uint8_t)digits.at[i];
        if (tag >> 3 < ATTRIBUTE_KINDS)
            location.attributes[tag >> 3] = value;
    }
}

static const char *location_name(struct job *job, const struct jimage *image, const struct location *location)
{
    struct slice parent = string_at(job, image, location->attributes[PARENT]);
    struct slice extension = string_at(job, image, location->attributes[EXTENSION]);
    struct slice module = string_at(job, image, location->attributes[MODULE]);
    struct slice base = string_at(job, image, location->attributes[BASE]);
    return arena_format(&job->class_arena, "%s%.*s%s%.*s%s%.*s%s%.*s", module.size ? "/" : "", SLICE_ARGS(module),
                        module.size ? "/" : "", SLICE_ARGS(parent), parent.size ? "/" : "", SLICE_ARGS(base),
                        extension.size ? "." : "", SLICE_ARGS(extension));
}

static bool location_find(struct job *job, const struct jimage *image, const char *name, struct location *location)
{
    if (image->table_length == 0)
        return false;
    uint64_t bucket = name_hash(name, HASH_MULTIPLIER) % image->table_length;
    uint32_t redirect = word_at(job, image, image->redirects, bucket * 4);
    if (redirect == 0)
        return false;
    /* A negative redirect is an index; a positive one is the seed of a second hash. */
    uint64_t index = redirect > INT32_MAX ? ~redirect : name_hash(name, redirect) % image->table_length;
    *location = location_at(job, image, word_at(job, image, image->offsets, index * 4));
    return strcmp(location_name(job, image, location), name) == 0;
}

static struct slice inflate_resource(struct job *job, const struct jimage *image, struct slice stored, size_t size)
{
    struct slice header = take(job, image, &stored, COMPRESSED_HEADER_SIZE);
    struct slice method = string_at(job, image, word_at(job, image, header, COMPRESSED_METHOD));
    if (word_at(job, image, header, 0) != COMPRESSED_MAGIC || !slice_equals(method, SLICE("zip")))
        file_fail(job, image->path, "the JDK image is compressed, and not with zip: set JAVA_HOME to a full JDK");
    if (!inflate_bytes(job, libdeflate_zlib_decompress, size, &stored))
        file_fail(job, image->path, "corrupt JDK image: a class does not inflate to its stated size");
    return stored;
}

static bool read_resource(struct job *job, const struct jimage *image, const char *name, struct slice *bytes)
{
    struct location location;
    if (!location_find(job, image, name, &location))
        return false;
    uint64_t size = location.attributes[SIZE];
    uint64_t compressed_size = location.attributes[COMPRESSED_SIZE];
    if (size > (uint64_t)LIMIT_CLASS_MIB * MEBIBYTE)
        file_fail(job, image->path, "corrupt JDK image: %s is over the limit of %d MiB", name, LIMIT_CLASS_MIB);
    *bytes = part(job, image, image->resources, location.attributes[OFFSET], compressed_size ? compressed_size : size);
    if (compressed_size)
        *bytes = inflate_resource(job, image, *bytes, size);
    return true;
}

bool jimage_read(struct job *job, const struct jimage *image, struct slice module, struct slice path,
                 struct slice *bytes)
{
    const char *name = arena_format(&job->class_arena, "/%.*s/%.*s", SLICE_ARGS(module), SLICE_ARGS(path));
    return read_resource(job, image, name, bytes);
}

bool jimage_find(struct job *job, const struct jimage *image, struct slice path, struct slice *module,
                 struct slice *bytes)
{
    struct slice folder = path_folder(path);
    if (folder.size == 0)
        return false;
    char *package = arena_format(&job->class_arena, "/packages/%.*s", (int)folder.size - 1, folder.at);
    for (char *at = package + strlen("/packages/"); *at; at++)
        if (*at == '/')
            *at = '.';
    struct slice modules; /* for each, a word of flags and the offset of its name */
    if (!read_resource(job, image, package, &modules))
        return false;
    for (size_t offset = 4; offset < modules.size; offset += 8) {
        *module = string_at(job, image, word_at(job, image, modules, offset));
        if (jimage_read(job, image, *module, path, bytes))
            return true;
    }
    return false;
}
