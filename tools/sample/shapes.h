// The sample's geometry: outlines turned on a lathe, and bent rods.
#ifndef LIMN_SAMPLE_SHAPES_H
#define LIMN_SAMPLE_SHAPES_H

#include "sample/glb.h"

// A corner of an outline.
typedef struct corner {
    float x, y;
    float rounding; // how far along each side the curve that replaces it reaches
    float ripple;   // how far the lathe's ripples move it outwards here
    float lift;     // and upwards
} corner;

#define CORNERS(...)                                                                                                   \
    .corners = (const corner[]){__VA_ARGS__}, .count = sizeof((const corner[]){__VA_ARGS__}) / sizeof(corner)

typedef struct shape_desc {
    const corner *corners; // counter-clockwise, with x outwards and y up
    uint32_t count;
    uint32_t sides;
    uint32_t ripples; // in one turn
    float squareness; // of the ripples: from 0, a sine, to 3 or so for the teeth of a gear
    float repeats;    // of the texture in one turn, whose v runs outwards. With none there are no UVs
} shape_desc;

// These return the members of a primitive, all but its material.
typedef struct shape {
    char json[128];
} shape;

// Turned about Y.
shape add_lathe(glb *file, const shape_desc *desc);
// A round rod along the outline.
shape add_rod(glb *file, const shape_desc *desc, float radius);
// Of radius 1, with equirectangular UVs.
shape add_sphere(glb *file, uint32_t sides);

#endif
