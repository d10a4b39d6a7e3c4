#include "canvas/mesh.h"

#include <math.h>
#include <string.h>

enum { MOST_VERTICES_PER_TRIANGLE = 5, MOST_PADDING = 8, UNIT = INT16_MAX };

void limn_free_mesh(limn_mesh *mesh) {
    LIMN_ARRAY_FREE(&mesh->strip);
    LIMN_ARRAY_FREE(&mesh->corners);
    LIMN_ARRAY_FREE(&mesh->triangles);
    LIMN_ARRAY_FREE(&mesh->ears);
    LIMN_ARRAY_FREE(&mesh->edges);
    LIMN_ARRAY_FREE(&mesh->cells);
}

// The strip has been given room for all of these.
static void append(limn_mesh *mesh, limn_mesh_vertex vertex, uint32_t edge) {
    vertex.edge = edge;
    mesh->strip.items[mesh->strip.count++] = vertex;
}

static void repeat_last(limn_mesh *mesh) {
    const limn_mesh_vertex last = mesh->strip.items[mesh->strip.count - 1];
    append(mesh, last, last.edge);
}

// Gets to where `vertex` can be appended next, through triangles with no area.
static void jump_to(limn_mesh *mesh, limn_mesh_vertex vertex, uint32_t edge) {
    if (mesh->strip.count > 0) {
        repeat_last(mesh);
    }
    append(mesh, vertex, edge);
}

static bool holds(const uint32_t triangle[3], uint32_t index) {
    return triangle[0] == index || triangle[1] == index || triangle[2] == index;
}

// A triangle that shares the strip's last edge costs one vertex.
static void append_triangles(limn_mesh *mesh, const uint32_t *indices, size_t count, uint32_t edge) {
    const limn_mesh_vertex *corners = mesh->corners.items;
    uint32_t older = 0, newer = 0;
    for (size_t i = 0; i < count; i += 3) {
        const uint32_t *triangle = &indices[i];
        if (older != newer && holds(triangle, older) && holds(triangle, newer)) {
            const uint32_t third = triangle[0] + triangle[1] + triangle[2] - older - newer;
            older = newer;
            newer = third;
        } else {
            size_t start = 0; // with the corner that the next triangle lacks
            while (start < 2 && i + 3 < count && holds(triangle + 3, triangle[start])) {
                start++;
            }
            older = triangle[(start + 1) % 3];
            newer = triangle[(start + 2) % 3];
            jump_to(mesh, corners[triangle[start]], edge);
            append(mesh, corners[triangle[start]], edge);
            append(mesh, corners[older], edge);
        }
        append(mesh, corners[newer], edge);
    }
}

static bool build_triangles(limn_mesh *mesh, const limn_model2d_desc *desc) {
    const size_t count = desc->indices ? desc->index_count : desc->vertex_count;
    if (!LIMN_ARRAY_RESERVE(&mesh->corners, desc->vertex_count) || !LIMN_ARRAY_RESERVE(&mesh->triangles, count) ||
        !LIMN_ARRAY_RESERVE(&mesh->strip, count / 3 * MOST_VERTICES_PER_TRIANGLE + MOST_PADDING)) {
        return false;
    }
    for (size_t i = 0; i < desc->vertex_count; i++) {
        const limn_vertex2d *vertex = &desc->vertices[i];
        mesh->corners.items[i] = (limn_mesh_vertex){.position = {vertex->x, vertex->y},
                                                    .uv = {vertex->u, vertex->v},
                                                    .color = vertex->color != 0 ? vertex->color : LIMN_WHITE};
    }
    for (size_t i = 0; i < count; i++) {
        mesh->triangles.items[i] = desc->indices ? desc->indices[i] : (uint32_t)i;
    }
    append_triangles(mesh, mesh->triangles.items, count, LIMN_EDGE_NONE);
    return true;
}

static bool is_at(const limn_mesh_vertex *corner, limn_vec2 point) {
    return corner->position.x == point.x && corner->position.y == point.y;
}

// Leaves out repeated points, which have no direction between them.
static void gather_corners(limn_mesh *mesh, const limn_model2d_desc *desc, bool closed) {
    limn_mesh_vertex *corners = mesh->corners.items;
    size_t count = 0;
    for (size_t i = 0; i < desc->point_count; i++) {
        if (count == 0 || !is_at(&corners[count - 1], desc->points[i])) {
            corners[count++] = (limn_mesh_vertex){.position = desc->points[i], .color = LIMN_WHITE};
        }
    }
    if (closed && count > 1 && is_at(&corners[count - 1], corners[0].position)) {
        count--;
    }
    mesh->corners.count = count;
}

static double twice_area(const limn_mesh *mesh) {
    const limn_mesh_vertex *corners = mesh->corners.items;
    double sum = 0;
    for (size_t i = 0, before = mesh->corners.count - 1; i < mesh->corners.count; before = i++) {
        sum += (double)corners[before].position.x * corners[i].position.y -
               (double)corners[before].position.y * corners[i].position.x;
    }
    return sum;
}

// They point outwards if `winding` is the sign of the area.
static void find_normals(limn_mesh *mesh, bool closed, float winding) {
    limn_mesh_vertex *corners = mesh->corners.items;
    const size_t count = mesh->corners.count;
    for (size_t i = 0; i < (closed ? count : count - 1); i++) {
        limn_mesh_vertex *from = &corners[i], *to = &corners[i + 1 < count ? i + 1 : 0];
        const double x = (double)to->position.x - from->position.x, y = (double)to->position.y - from->position.y;
        const double scale = winding * (double)UNIT / sqrt(x * x + y * y);
        from->normals[2] = to->normals[0] = (int16_t)(y * scale);
        from->normals[3] = to->normals[1] = (int16_t)(-x * scale);
    }
    if (!closed) {
        memcpy(&corners[0].normals[0], &corners[0].normals[2], 2 * sizeof(int16_t));
        memcpy(&corners[count - 1].normals[2], &corners[count - 1].normals[0], 2 * sizeof(int16_t));
    }
}

// The corner as the end of the edge before it (0) or of the edge after it (1) alone.
static limn_mesh_vertex square_off(limn_mesh_vertex corner, size_t side) {
    memcpy(&corner.normals[2 - 2 * side], &corner.normals[2 * side], 2 * sizeof(int16_t));
    return corner;
}

static bool is_past_miter_limit(const limn_mesh_vertex *corner) {
    const int16_t *n = corner->normals;
    const float cosine = ((float)n[0] * (float)n[2] + (float)n[1] * (float)n[3]) / ((float)UNIT * (float)UNIT);
    return (1 + cosine) * LIMN_MITER_LIMIT * LIMN_MITER_LIMIT < 2;
}

// A band along the corners, from edge `first` to the edge numbered after it.
static void append_band(limn_mesh *mesh, bool closed, uint32_t first) {
    const size_t count = mesh->corners.count;
    for (size_t i = 0; i < count + closed; i++) {
        const limn_mesh_vertex corner = mesh->corners.items[i < count ? i : 0];
        const bool bevelled = first == LIMN_EDGE_LEFT && is_past_miter_limit(&corner);
        for (size_t side = 0; side < (bevelled && i < count ? 2u : 1u); side++) {
            const limn_mesh_vertex vertex = bevelled ? square_off(corner, side) : corner;
            if (i == 0 && side == 0) {
                jump_to(mesh, vertex, first);
            }
            append(mesh, vertex, first);
            append(mesh, vertex, first + 1);
        }
    }
}

static bool build_from_points(limn_mesh *mesh, const limn_model2d_desc *desc) {
    const size_t most_vertices = desc->point_count * (MOST_VERTICES_PER_TRIANGLE + 2) + MOST_PADDING;
    if (!LIMN_ARRAY_RESERVE(&mesh->corners, desc->point_count) || !LIMN_ARRAY_RESERVE(&mesh->strip, most_vertices)) {
        return false;
    }
    const bool filled = desc->kind == LIMN_MODEL_FILLED;
    gather_corners(mesh, desc, desc->kind != LIMN_MODEL_OPEN_LINE);
    if (mesh->corners.count < (filled ? 3u : 2u)) {
        return true;
    }
    const bool closed = desc->kind != LIMN_MODEL_OPEN_LINE && mesh->corners.count > 2;
    const double area = twice_area(mesh);
    const float winding = area < 0 ? -1.0f : 1.0f;
    if (filled && area == 0) {
        return true;
    }
    find_normals(mesh, closed, winding);
    if (filled) {
        if (!limn_triangulate(mesh, winding)) {
            return false;
        }
        append_triangles(mesh, mesh->triangles.items, mesh->triangles.count, LIMN_EDGE_INSIDE);
    }
    append_band(mesh, closed, filled ? LIMN_EDGE_INSIDE : LIMN_EDGE_LEFT);
    return true;
}

bool limn_build_mesh(limn_mesh *mesh, const limn_model2d_desc *desc) {
    mesh->strip.count = 0;
    if (!(desc->kind == LIMN_MODEL_TRIANGLES ? build_triangles(mesh, desc) : build_from_points(mesh, desc))) {
        return false;
    }
    if (mesh->strip.count > 0) {
        do {
            repeat_last(mesh);
        } while (mesh->strip.count % 4 != 0);
    }
    return true;
}
