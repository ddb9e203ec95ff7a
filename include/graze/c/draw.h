/** @file
 * Debug drawing: shapes and worlds as lines, for any renderer.
 */
#ifndef GRAZE_C_DRAW_H
#define GRAZE_C_DRAW_H

#include "graze/c/world.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** What a line shows. */
typedef int32_t GrazeLineKind;
enum {
    GRAZE_LINE_SOLID,
    GRAZE_LINE_ONE_WAY,
    GRAZE_LINE_TRIGGER,
    GRAZE_LINE_SEAM, /**< Between flush pieces of one shape. */
    GRAZE_LINE_BOUNDS,
    GRAZE_LINE_CONTACT,
    GRAZE_LINE_VELOCITY
};

/** One line of a drawing. */
typedef struct GrazeLine {
    GrazeBody body; /**< 0 where there is no world. For a contact, its `a`. */
    GrazeVec from, to;
    uint32_t color; /**< A suggestion, as 0xRRGGBBAA. */
    GrazeLineKind kind;
    uint32_t reserved[2];
} GrazeLine;

/** Takes the lines, one at a time. It must not change the world that is being drawn. */
typedef void GrazeLineSink(const GrazeLine* line, void* context);

/** What to draw. */
typedef struct GrazeDrawOptions {
    uint32_t size;
    bool solids, triggers, seams, contacts, bounds, velocities;
    bool disabled;    /**< Whether disabled bodies are drawn too. */
    int32_t segments; /**< In a full circle, 4 to 4096. */
    GrazeLayers layers;
    float mark_size;         /**< The length of a contact's normal. GRAZE_DEFAULT is 0.25 m. */
    float plane_size;        /**< The width of the patch that stands for a plane. GRAZE_DEFAULT is 40 m. */
    const GrazeAabb* region; /**< Null, or the box to which lines are cut. */
} GrazeDrawOptions;

/** Writes the defaults into a struct of this size. */
GRAZE_API void graze_draw_options_init(GrazeDrawOptions* options, size_t size);
/** Solids, triggers, seams and contacts. */
GRAZE_API GrazeDrawOptions graze_default_draw_options(void);

/** A world's bodies, then its contacts as of the last step. `options` may be null. */
GRAZE_API GrazeStatus graze_world_draw(const GrazeWorld* world, const GrazeDrawOptions* options, GrazeLineSink* sink,
                                       void* context);
/** One shape, with no world. `options` may be null. */
GRAZE_API GrazeStatus graze_draw(const GrazePlaced* shape, const GrazeDrawOptions* options, GrazeLineSink* sink,
                                 void* context);

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
