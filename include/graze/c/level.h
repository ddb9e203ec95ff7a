/** @file
 * Baked levels, as `graze bake` writes them: bodies for a world, and what else the designer placed.
 */
#ifndef GRAZE_C_LEVEL_H
#define GRAZE_C_LEVEL_H

#include "graze/c/world.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** A level. It never changes, so any thread may use it. */
typedef struct GrazeLevel GrazeLevel;

/** In place of an object's number: none, or the level itself. */
#define GRAZE_NO_OBJECT UINT32_MAX

/** UTF-8 that lives as long as its level. A zero follows it. */
typedef struct GrazeText {
    const char* data;
    size_t length;
} GrazeText;

/** What a world needs to know of a level. */
typedef struct GrazeLevelInfo {
    int32_t dimension; /**< 2 or 3. */
    GrazeVec up;       /**< For the world's `up`: -y in a map from Tiled or LDtk. */
    float unit;        /**< For the world's `unit`: what the file says, or the height of a tile. */
    uint32_t body_count;
    uint32_t reserved[6];
} GrazeLevelInfo;

/** Something that the designer placed, whether or not it is a body. Its number is its place in the level's list. */
typedef struct GrazeLevelObject {
    GrazeText name;
    GrazeText type;  /**< A Tiled class, or the kind of an LDtk entity. */
    GrazeText id;    /**< The editor's, as properties that refer to the object give it. */
    uint32_t parent; /**< The number of the layer or node that holds it, or GRAZE_NO_OBJECT. */
    bool is_layer;   /**< A layer, a group of layers, or one level of an LDtk world. */
    GrazePose pose;  /**< Of its pivot. */
    GrazeAabb bounds;
    uint32_t reserved[4];
} GrazeLevelObject;

/** Which of a property's fields holds its value. */
typedef int32_t GrazePropertyKind;
enum { GRAZE_PROPERTY_FLAG, GRAZE_PROPERTY_NUMBER, GRAZE_PROPERTY_TEXT, GRAZE_PROPERTY_POINT };

/** A value that the designer set. A member of a nested value is named "stats.health", and an item of a list "path[0]".
 */
typedef struct GrazeProperty {
    GrazeText name;
    GrazeText text; /**< Also a colour, a file or a reference to an object. */
    double number;
    GrazeVec point; /**< It is 2D in any level. */
    GrazePropertyKind kind;
    bool flag;
    uint32_t reserved[3];
} GrazeProperty;

/** Reads a baked level, for you to destroy. The bytes are not needed afterwards. */
GRAZE_API GrazeStatus graze_level_load(const void* bytes, size_t size, GrazeLevel** level);
/** Null is allowed. The bodies that were added from it stay. */
GRAZE_API void graze_level_destroy(GrazeLevel* level);
/** Its dimension, `up` and `unit`. */
GRAZE_API GrazeStatus graze_level_info(const GrazeLevel* level, GrazeLevelInfo* info);

/**
 * Adds every body, moved by `offset`, and sets the ignored layers and the materials; or does none of that. `prefix` is
 * null, or goes before every body's name, so that one world can hold a level twice. `bodies` is null, or has room for a
 * handle for each.
 */
GRAZE_API GrazeStatus graze_level_add_to(const GrazeLevel* level, GrazeWorld* world, GrazeVec offset,
                                         const char* prefix, GrazeBody* bodies);

/** Every object. One comes after the one that holds it. */
GRAZE_API GrazeStatus graze_level_objects(const GrazeLevel* level, GrazeLevelObject* objects, size_t capacity,
                                          size_t* count);
/** The corners of an object that is a polygon or a polyline. */
GRAZE_API GrazeStatus graze_level_points(const GrazeLevel* level, uint32_t object, GrazeVec* points, size_t capacity,
                                         size_t* count);
/** The properties of an object, or with GRAZE_NO_OBJECT those of the level. */
GRAZE_API GrazeStatus graze_level_properties(const GrazeLevel* level, uint32_t object, GrazeProperty* properties,
                                             size_t capacity, size_t* count);
/** The first object of this name; failing that, of this type, then of this id, then a layer of this name; or
 * GRAZE_NONE. */
GRAZE_API GrazeStatus graze_level_find(const GrazeLevel* level, const char* name, uint32_t* object);
/** The names of its materials, by the id that hits report. */
GRAZE_API GrazeStatus graze_level_material_names(const GrazeLevel* level, GrazeText* names, size_t capacity,
                                                 size_t* count);

/** The first body that graze_level_add_to made of an object, given the same prefix, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_level_body_of(const GrazeLevel* level, uint32_t object, const GrazeWorld* world,
                                          const char* prefix, GrazeBody* body);
/** The object that a body was made of, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_level_object_of(const GrazeLevel* level, GrazeBody body, const GrazeWorld* world,
                                            const char* prefix, uint32_t* object);

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
