// What must hold of rays and points against every shape.
#include "collide/cases.hpp"
#include "collide/seams.hpp"
#include "convex/ray.hpp"

namespace graze::test {
namespace {

template <int D>
Vec<D> point_on(const Ray<D>& ray, double distance) {
    return narrow(widen(ray.origin) + unit_ray(ray).direction * distance);
}

template <int D>
Ray<D> ray_for(ShapeMaker<D>& maker) {
    const Vec<D> way = maker.direction(), through = maker.point(1.5);
    const Vec<D> origin = through - way * (maker.random.chance(0.5) ? 0 : maker.number(0, 4));
    show("origin", origin), show("direction", way);
    return {origin, way, maker.number(0, 12)};
}

GRAZE_TEST_2D_3D(Raycast, StopsOnTheSurface) {
    for_each_shape<D>(6000, [](ShapeMaker<D>& maker, const Placed<D>& target) {
        const Ray<D> ray = ray_for(maker);
        const auto hit = raycast(ray, target);
        const auto distance_at = [&](double along) { return closest_point(target, point_on(ray, along))->distance; };
        const ShapeAt<D> at{target.shape, frame_of<D>(target.position, target.rotation)};
        EXPECT_EQ(ray_hits(unit_ray(ray), at), static_cast<bool>(hit));
        if (hit && hit->inside) {
            EXPECT_LT(distance_at(0), 0);
            return;
        }
        const float end = hit ? hit->distance : ray.max_distance;
        EXPECT_GE(distance_at(0), -slack);
        for (int i = 0; i < 4; ++i) EXPECT_GE(distance_at(end * maker.random.real(0, 1)), -slack);
        if (!hit) return;
        EXPECT_NEAR(distance_between(target, {convex({point_on(ray, end)})}), 0, slack);
        EXPECT_AT(hit->point, point_on(ray, end));
        EXPECT_NEAR(length(widen(hit->normal)), 1, 1e-6);
        EXPECT_LE(dot(widen(hit->normal), widen(ray.direction)), 1e-6);
        EXPECT_TRUE(raycast({ray.origin, ray.direction, end}, target));
    });
}

GRAZE_TEST_2D_3D(Raycast, AgreesWithEveryPiece) {
    for_each_shape<D>(4000, [](ShapeMaker<D>& maker, const Placed<D>& target) {
        const Ray<D> ray = ray_for(maker);
        if (closest_point(target, ray.origin)->distance < slack) return;
        const UnitRay<D> unit = unit_ray(ray);
        double first_touched = infinity, first_entered = infinity;
        for (const Convex<D>& piece : pieces_of(target)) {
            RaySpan<D> span;
            if (!find_ray_span(unit.origin, unit.direction, piece, 1e-6, span)) continue;
            first_touched = std::min(first_touched, span.entry);
            // A ray that just clips the rim of a surface may count or not.
            if (span.enters && !(maker.aligned && is_sheet(piece))) first_entered = std::min(first_entered, span.entry);
        }
        const auto hit = raycast({ray.origin, ray.direction}, target);
        if (first_entered > 1e3 && first_entered < infinity) return;  // a plane, nearly edge on
        EXPECT_LE(hit ? widen(hit->distance) : infinity, first_entered + slack * (1 + first_entered));
        if (hit) {
            EXPECT_GE(hit->distance, first_touched - slack * (1 + first_touched));
        }
    });
}

GRAZE_TEST_2D_3D(RaycastAll, LeavesWhereARayFromBeyondEnters) {
    std::vector<RayCrossing<D>> all;
    for_each_shape<D>(4000, [&](ShapeMaker<D>& maker, const Placed<D>& target) {
        const Ray<D> ray = ray_for(maker);
        ASSERT_TRUE(raycast_all(ray, target, all));
        if (all.empty()) return;
        const RayCrossing<D>& last = all.back();
        if (last.exit_normal == Vec<D>{}) {
            EXPECT_EQ(last.exit_distance, ray.max_distance);
            return;
        }
        EXPECT_NEAR(length(widen(last.exit_normal)), 1, 1e-6);
        EXPECT_GE(dot(widen(last.exit_normal), widen(ray.direction)), -1e-6);
        // Aligned rays meet edges, which have no one normal, and the parts of a compound hide each other.
        if (maker.aligned || target.shape.kind() == ShapeKind::compound) return;
        const auto back = raycast({point_on(ray, last.exit_distance + 0.01), -ray.direction}, target);
        if (!back || std::abs(back->distance - 0.01) > 1e-4) return;
        EXPECT_LT(length(widen(back->normal - last.exit_normal)), 0.01);
    });
}

GRAZE_TEST_2D_3D(RaycastAll, CoversJustWhatIsInside) {
    std::vector<RayCrossing<D>> all;
    for_each_shape<D>(4000, [&](ShapeMaker<D>& maker, const Placed<D>& target) {
        const Ray<D> ray = ray_for(maker);
        ASSERT_TRUE(raycast_all(ray, target, all));
        const auto first = raycast(ray, target);
        if (!maker.aligned) {
            ASSERT_EQ(!all.empty(), static_cast<bool>(first));
            if (first) {
                EXPECT_NEAR(all[0].distance, first->distance, slack);
            }
            if (first) {
                EXPECT_EQ(all[0].inside, first->inside);
            }
        }
        for (std::size_t i = 0; i < all.size(); ++i) {
            EXPECT_TRUE(all[i].distance <= all[i].exit_distance && all[i].exit_distance <= ray.max_distance);
            if (i == 0) continue;
            EXPECT_LE(all[i - 1].distance, all[i].distance);
            if (all[i - 1].part == all[i].part) {
                EXPECT_LE(all[i - 1].exit_distance, all[i].distance);
            }
        }
        for (int sample = 0; sample < 6; ++sample) {
            const float along = maker.random.real(0, ray.max_distance);
            const float distance = closest_point(target, point_on(ray, along))->distance;
            const bool covered = std::any_of(all.begin(), all.end(), [&](const RayCrossing<D>& crossing) {
                return crossing.distance <= along && along <= crossing.exit_distance;
            });
            if (std::abs(distance) > slack && ray.max_distance > 0) {
                EXPECT_EQ(covered, distance < 0) << along;
            }
        }
    });
}

GRAZE_TEST_2D_3D(ClosestPoint, IsOnTheSurfaceAndNothingIsCloser) {
    for_each_shape<D>(5000, [](ShapeMaker<D>& maker, const Placed<D>& target) {
        const Vec<D> point = target.position + maker.point(1.5);
        show("point", point);
        const auto closest = closest_point(target, point);
        ASSERT_TRUE(closest);
        EXPECT_AT(point, closest->point + closest->normal * closest->distance);
        if (std::abs(closest->distance) > slack) {
            EXPECT_EQ(static_cast<bool>(contains(target, point)), closest->distance < 0);
        }
        if (target.shape.kind() == ShapeKind::compound && closest->distance < slack) return;  // see docs/queries.md
        EXPECT_NEAR(closest_point(target, closest->point)->distance, 0, slack);
        if (std::abs(closest->distance) < 1e-3f) return;
        for (int i = 0; i < 6; ++i) {
            const Vec<D> nearer = point + maker.random.template direction<D>() * (std::abs(closest->distance) - 1e-4f);
            EXPECT_EQ(static_cast<bool>(contains(target, nearer)), closest->distance < 0);
        }
    });
}

// Rays from `eye` at the corners of a facet and at points on its edges, all in the shape's own coordinates.
template <int D, class Facet>
int count_leaks(const Shape<D>& shape, Vec<D> scale, Vec<D> eye, int rays, Random& random, const Facet& facet) {
    int leaks = 0;
    for (int round = 0; round < 8; ++round) {
        const Placed<D> placed{shape, random.point<D>(-1, 1) * (round % 4 == 3 ? 1e4f : round % 4),
                               round == 0 ? Rotation<D>{} : random.rotation<D>()};
        const Frame<D> frame = frame_of<D>(placed.position, placed.rotation);
        for (int i = 0; i < rays / 8; ++i) {
            const auto [from, to] = facet();
            const DVec<D> aim = widen(from) + (widen(to) - widen(from)) * (i % 2 == 0 ? 0 : random.real(0, 1));
            const DVec<D> start = widen(eye + random.point<D>(-0.1, 0.1));
            const Vec<D> origin = narrow(frame.to_world(multiply(start, widen(scale))));
            leaks += !raycast({origin, narrow(frame.to_world(multiply(aim, widen(scale))) - widen(origin))}, placed);
        }
    }
    return leaks;
}

TEST(Raycast, AtAnUnturnedMeshIsAsAtAnyOther) {
    Random random(7);
    const Soup ball = lumpy_ball(random, 6, 0.2);
    const Shape3 shape = mesh(ball.vertices, ball.triangles);
    constexpr float odd[] = {NAN, INFINITY, -INFINITY, unlimited, -unlimited, 0, 1e-42F};
    for (int i = 0; i < case_count(3000); ++i) {
        Placed3 level{random.chance(0.5) ? shape : shape.scaled({2, -1, 0.5F}), random.point<3>(-1, 1)};
        const Vec3 on_surface = level.position + ball.vertices[random.below(static_cast<int>(ball.vertices.size()))];
        Ray3 ray{random.chance(0.3) ? on_surface : random.point<3>(-2, 2), {}, random.real(0, 4)};
        if (random.chance(0.95)) ray.direction = random.point<3>(-2, 2);
        float* const numbers[] = {&ray.origin.x, &ray.direction.y, &ray.max_distance, &level.position.z};
        const float value = odd[random.below(std::size(odd))];
        if (random.chance(0.2)) *numbers[random.below(4)] = value;
        const auto got = raycast(ray, level), wanted = raycast(ray, {level.shape, level.position, {0, 0, 0, -1}});
        ASSERT_EQ(got.error(), wanted.error());
        ASSERT_EQ(static_cast<bool>(got), static_cast<bool>(wanted));
        ASSERT_TRUE(got->distance == wanted->distance && got->normal == wanted->normal && got->point == wanted->point);
        ASSERT_EQ(got->element, wanted->element);
    }
}

TEST(Leaks, NoneFromAClosedMesh) {
    Random random(1);
    const Soup soup = lumpy_ball(random, 24, 0.05);
    const auto edge = [&] {
        const Triangle& triangle = soup.triangles[random.below(static_cast<int>(soup.triangles.size()))];
        const int corner = random.below(3);
        return std::pair(soup.vertices[triangle[corner]], soup.vertices[triangle[(corner + 1) % 3]]);
    };
    const Shape3 ball = mesh(soup.vertices, soup.triangles);
    const int rays = case_count(40'000);
    EXPECT_EQ(count_leaks<3>(ball, {1, 1, 1}, {}, rays, random, edge), 0);
    EXPECT_EQ(count_leaks<3>(ball.scaled({-3, 0.7f, 11}), {-3, 0.7f, 11}, {}, rays, random, edge), 0);
    EXPECT_EQ(count_leaks<3>(compound({{ball}}), {1, 1, 1}, {}, rays, random, edge), 0);
}

TEST(Raycast, MeetsALevelOfMeshesAsItsNearestPart) {
    Random random(4);
    std::vector<Placed3> parts;
    for (int i = 0; i < 12; ++i) {
        const Soup soup = lumpy_ball(random, 5, 0.2);
        const Shape3 shape = i % 4 == 3 ? Shape3(box(1, 2, 1)) : mesh(soup.vertices, soup.triangles);
        const Vec3 place = random.point<3>(-4, 4);
        parts.push_back({shape, place, random.rotation<3>()});
    }
    const Placed3 level{compound(parts)};
    for (int i = 0; i < case_count(5000); ++i) {
        const Vec3 origin = random.point<3>(-5, 5), way = random.direction<3>();
        const Ray3 ray{origin, way, random.real(0, 12)};
        Result<RayHit<3>> nearest;
        for (std::uint32_t part = 0; part < parts.size(); ++part)
            if (auto hit = raycast(ray, parts[part]); hit && (!nearest || hit->distance < nearest->distance)) {
                RayHit<3> named = *hit;
                named.part = part;
                nearest = named;
            }
        const auto hit = raycast(ray, level);
        ASSERT_EQ(static_cast<bool>(hit), static_cast<bool>(nearest)) << i;
        if (!hit || hit->inside) continue;
        ASSERT_TRUE(hit->part == nearest->part && hit->element == nearest->element) << i;
        ASSERT_NEAR(hit->distance, nearest->distance, 1e-5) << i;
        ASSERT_GT(dot(hit->normal, nearest->normal), 0.9999f) << i;
    }
}

TEST(Leaks, NoneThroughAHeightfield) {
    Random random(2);
    constexpr int side = 80;
    const Vec2 cell{0.7f, 1.3f};
    std::vector<float> heights(side * side);
    for (float& height : heights) height = random.chance(0.5) ? 0 : random.real(-1, 1);
    const auto corner = [&](int x, int z) { return Vec3{x * cell.x, heights[z * side + x], z * cell.y}; };
    const auto edge = [&] {
        const int x = 3 + random.below(side - 7), z = 3 + random.below(side - 7), way = 1 + random.below(3);
        return std::pair(corner(x, z), corner(x + way % 2, z + way / 2));
    };
    EXPECT_EQ(
        count_leaks<3>(heightfield(side, heights, cell), {1, 1, 1}, {28, 60, 52}, case_count(40'000), random, edge), 0);
}

TEST(Leaks, NoneFromALoopOrIntoAPolygon) {
    Random random(3);
    const std::vector<Vec2> points = star(random, 300);
    const auto edge = [&] {
        const int i = random.below(300);
        return std::pair(points[i], points[(i + 1) % 300]);
    };
    EXPECT_EQ(count_leaks<2>(chain(points, {.loop = true}), {1, 1}, {}, case_count(40'000), random, edge), 0);
    const auto seam = [&] { return std::pair(points[random.below(300)] * 0.1f, Vec2{}); };
    EXPECT_EQ(count_leaks<2>(polygon(points), {1, 1}, {3, 3}, case_count(4000), random, seam), 0);
}

}  // namespace
}  // namespace graze::test
