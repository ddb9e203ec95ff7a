// A batch gives the bits of a loop.
#include "support/isa.hpp"
#include "world/stage.hpp"

namespace graze::test {
namespace {

template <int D>
struct Questions {
    std::vector<Ray<D>> rays;
    std::vector<Placed<D>> shapes;
    std::vector<Vec<D>> moves;
    std::vector<Result<OnBody<RayHit<D>>>> hits;
    std::vector<Result<OnBody<SweepHit<D>>>> sweeps;
    std::vector<std::vector<Body>> overlaps;

    Questions(Random& random, int count) : hits(count), sweeps(count), overlaps(count) {
        for (int i = 0; i < count; ++i) {
            const Vec<D> place = random.point<D>(-20, 20), way = random.direction<D>();
            rays.push_back({place, i % 9 == 0 ? vec<D>(1) : way, i % 4 == 0 ? unlimited : random.real(0, 20)});
            shapes.push_back({some_shape<D>(i, 0.6f), place, random.rotation<D>()});
            moves.push_back(way * (i % 7 == 0 ? 0 : random.real(0, 6)));
        }
    }

    bool ask(const WorldView<D>& view, const Filter& filter = {}) {
        return view.raycast_batch(rays, hits, filter) && view.sweep_batch(shapes, moves, sweeps, filter) &&
               view.overlap_batch(shapes, overlaps, filter);
    }

    void compare(const WorldView<D>& view, const Filter& filter) {
        ASSERT_TRUE(ask(view, filter));
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const auto hit = view.raycast(rays[i], filter);
            const auto swept = view.sweep(shapes[i], moves[i], filter);
            ASSERT_TRUE(hits[i]->body == hit->body && hits[i]->distance == hit->distance &&
                        hits[i]->normal == hit->normal)
                << i;
            ASSERT_TRUE(sweeps[i]->body == swept->body && sweeps[i]->fraction == swept->fraction &&
                        sweeps[i]->normal == swept->normal)
                << i;
            ASSERT_EQ(overlaps[i], view.overlap(shapes[i], filter)) << i;
        }
    }
};

template <int D>
void scatter(World<D>& world, Random& random, int count) {
    const Layer other = world.layer("other");
    world.add({.shape = plane(vec<D>(0, 1)), .position = vec<D>(0, -19)});
    for (int i = 0; i < count; ++i) {
        const Vec<D> place = random.point<D>(-20, 20), velocity = random.point<D>(-9, 9);
        world.add({.shape = some_shape<D>(i, 0.7f),
                   .position = place,
                   .rotation = random.rotation<D>(),
                   .motion = i % 3 == 0 ? Motion::kinematic : Motion::fixed,
                   .velocity = i % 6 == 0 ? velocity : Vec<D>{},
                   .layer = i % 4 == 0 ? other : Layer{},
                   .trigger = i % 5 == 0});
    }
}

TEST_2D_3D(Batches, GiveTheAnswersOfALoop) {
    Random random(D);
    for (const int bodies : {0, 5, 700}) {
        Stage<D> stage(0, {.threads = bodies == 5 ? 1 : 3});
        scatter<D>(stage, random, bodies);
        stage.keep_history(all_layers, 4);
        for (int step = 0; step < 20; ++step) stage.run(), stage.record(step);
        Questions<D> questions(random, 300);
        on_every_isa([&] { questions.compare(stage, {}); });
        questions.compare(stage, {.layers = Layer{1}, .triggers = true, .skip_inside = true});
        questions.compare(stage, {.accept = [](Body body) { return body.index % 2 == 0; }});
        questions.compare(stage.at(18.5), {});
    }
}

TEST_2D_3D(Batches, NameWhatTheyRefuse) {
    Random random(1);
    World<D> world{{.on_error = [](const char*) {}}};
    scatter(world, random, 50);
    Questions<D> questions(random, 3);
    questions.moves[1].x = std::numeric_limits<float>::infinity();
    questions.shapes[0] = {ball<D>(1), vec<D>(0, 30)}, questions.moves[0] = vec<D>(0, -60);
    EXPECT_STREQ(world.sweep_batch(questions.shapes, questions.moves, questions.sweeps).error(),
                 "a sweep was refused: its hit says why");
    EXPECT_TRUE(questions.sweeps[0] && questions.sweeps[1].error() && !questions.sweeps[2].error());
    EXPECT_STREQ(world.sweep_batch(questions.shapes, {}, questions.sweeps).error(), "the lists differ in length");

    questions.shapes[2].shape = ball<D>(-1);
    questions.overlaps[0] = {Body{7, 1}};
    EXPECT_TRUE(world.overlap_batch(questions.shapes, questions.overlaps).error());
    EXPECT_EQ(questions.overlaps[0].size(), 1u);
}

}  // namespace
}  // namespace graze::test
