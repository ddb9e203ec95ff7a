// A server and two clients, with 100 ms of lag each way. The clients run ahead on guesses, roll back when the server
// tells them what really happened, and shoot at the past that they are shown. The server judges each shot in that past.
#include <array>
#include <cstdio>
#include <deque>
#include <graze/graze.hpp>
#include <map>
#include <optional>
#include <string>

using namespace graze;

namespace {

constexpr float dt = 1 / 60.0f;
constexpr int lag = 6, match_ticks = 600;
constexpr std::uint32_t head = 0;  // the first part of a player's hit boxes

struct Input {
    Vec3 walk;
    bool jump = false;
    friend bool operator==(const Input&, const Input&) = default;
};
using Inputs = std::array<Input, 2>;

struct Shot {
    Ray3 ray;
    double view_tick;
    OnBody<RayHit<3>> seen;  // a real client would not send this: it is here to check the server against
};
struct Command {
    Input input;
    std::optional<Shot> shot;
};
struct Update {
    Inputs inputs;
    std::uint64_t hash;
};

// Delivers one message for each tick, in order and `lag` frames late.
template <class Message>
class Link {
public:
    void send(int frame, const Message& message) { queue_.emplace_back(frame + lag, message); }
    bool has_mail(int frame) const { return !queue_.empty() && queue_.front().first <= frame; }
    Message receive() {
        Message message = queue_.front().second;
        queue_.pop_front();
        return message;
    }

private:
    std::deque<std::pair<int, Message>> queue_;
};

// The rules, which the server and the clients share.
struct Game {
    World3 world{{.gravity = {0, -20, 0}}};

    Game() { world.keep_history(world.layer("hit boxes"), 64); }
    int tick() const { return static_cast<int>(world.step_count()); }
    Body player(int i) const { return world.find(i == 0 ? "red" : "blue"); }
    Body hit_boxes(int i) const { return world.find(i == 0 ? "red's hit boxes" : "blue's hit boxes"); }

    void build() {
        const Layer players = world.layer("players"), boxes = world.layer("hit boxes");
        for (const Layer other : {Layer{}, players, boxes}) world.ignore(boxes, other);
        world.add({.shape = plane({0, 1, 0})});
        for (float x = -4; x <= 4; x += 2)
            for (const float z : {-6.0f, 6.0f})
                world.add({.shape = box(0.8f, 0.8f, 0.8f), .position = {x, 0.5f, z}, .motion = Motion::dynamic});
        const Shape3 skeleton = compound({{sphere(0.15f), {0, 0.75f, 0}}, {capsule(0.25f, 1.5f), {0, -0.15f, 0}}});
        for (const std::string name : {"red", "blue"}) {
            const Vec3 start{-7, 0.91f, name == "red" ? -6.3f : 6.3f};
            world.add({.shape = capsule(0.4f, 1.8f),
                       .position = start,
                       .motion = Motion::character,
                       .layer = players,
                       .name = name});
            world.add({.shape = skeleton,
                       .position = start,
                       .motion = Motion::kinematic,
                       .layer = boxes,
                       .name = name + "'s hit boxes"});
        }
    }

    void advance(const Inputs& inputs) {
        for (int i = 0; i < 2; ++i) {
            if (inputs[i].jump && world.character(player(i)).grounded) world.set_velocity(player(i), {0, 6, 0});
            // A teleport would not be blended in the history.
            world.move_to(hit_boxes(i), world.move(player(i), inputs[i].walk, dt)->position);
        }
        world.step(dt);
        world.record(tick());
    }

    Result<OnBody<RayHit<3>>> shoot(const WorldView3& view, int shooter, const Ray3& ray) const {
        return view.raycast(ray, {.ignore = {player(0), player(1), hit_boxes(shooter)}});
    }
};

struct Client {
    int me;
    Game game{};
    Link<Command> up{};
    Link<Update> down{};
    int confirmed = 0;  // the server has told it of the ticks up to here
    Input other_did{};  // then, which is its guess from there on
    struct Prediction {
        Checkpoint3 before;
        Inputs inputs;
        std::uint64_t hash;
    };
    std::map<int, Prediction> predictions{};  // by tick
    int rollbacks = 0, desyncs = 0;

    void predict(const Inputs& inputs) {
        Prediction& prediction = predictions[game.tick() + 1];
        game.world.save(prediction.before);
        game.advance(inputs);
        prediction.inputs = inputs;
        prediction.hash = game.world.hash();
    }

    void hear(const Update& update) {
        const int now = game.tick(), tick = ++confirmed;
        other_did = update.inputs[1 - me];
        if (predictions[tick].inputs != update.inputs) {
            ++rollbacks;
            game.world.restore(predictions[tick].before);
            while (game.tick() < now) predict(with(predictions[game.tick() + 1].inputs[me]));
        }
        desyncs += predictions[tick].hash != update.hash;
        predictions.erase(tick);
    }

    Inputs with(const Input& mine) const { return me == 0 ? Inputs{mine, other_did} : Inputs{other_did, mine}; }

    // It draws the other player between the last two ticks that are certain, and aims at the head that it draws.
    Shot aim() const {
        const double view_tick = confirmed - 0.4;
        const PastWorld3 view = game.world.at(view_tick);
        const Vec3 eye = game.world.position(game.player(me)) + Vec3{0, 0.75f, 0};
        const Ray3 ray{eye, view.placed(game.hit_boxes(1 - me)).position + Vec3{0, 0.75f, 0} - eye};
        return {ray, view_tick, *game.shoot(view, me, ray)};
    }

    void play(int frame) {
        while (down.has_mail(frame)) hear(down.receive());
        if (game.tick() == match_ticks) return;
        const int stride = frame / (me == 0 ? 70 : 95);
        const Input input{{stride % 2 == 0 ? 5.0f : -4.0f, 0, 0}, frame % 110 == 50 * me};
        up.send(frame, {input, frame > 30 && frame % 25 == 0 ? std::optional(aim()) : std::nullopt});
        predict(with(input));
    }
};

struct Server {
    Game game;
    int shots = 0, as_seen = 0, hits_without_rewinding = 0;

    void judge(int shooter, const Shot& shot) {
        const auto hit = game.shoot(game.world.at(shot.view_tick), shooter, shot.ray);
        const Body target = game.hit_boxes(1 - shooter);
        ++shots;
        as_seen += hit && hit->body == target && hit->part == head && hit->point == shot.seen.point;
        hits_without_rewinding += game.shoot(game.world, shooter, shot.ray)->body == target;
    }

    void serve(int frame, std::array<Client, 2>& clients) {
        while (clients[0].up.has_mail(frame) && clients[1].up.has_mail(frame)) {
            Inputs inputs;
            for (Client& client : clients) {
                const Command command = client.up.receive();
                inputs[client.me] = command.input;
                if (command.shot) judge(client.me, *command.shot);
            }
            game.advance(inputs);
            for (Client& client : clients) client.down.send(frame, {inputs, game.world.hash()});
        }
    }
};

}  // namespace

int main() {
    Server server;
    server.game.build();
    std::array<Client, 2> clients{Client{0}, Client{1}};
    for (Client& client : clients) client.game.world.load(server.game.world.snapshot());

    for (int frame = 0; frame <= match_ticks + 2 * lag; ++frame) {
        for (Client& client : clients) client.play(frame);
        server.serve(frame, clients);
    }

    bool agreed = server.shots > 0 && server.as_seen == server.shots;
    for (const Client& client : clients) {
        const bool converged = client.confirmed == match_ticks && client.game.world.hash() == server.game.world.hash();
        std::printf("Client %d rolled back %d times in %d ticks, had %d desyncs and %s\n", client.me, client.rollbacks,
                    client.confirmed, client.desyncs, converged ? "ends as the server does" : "has diverged");
        agreed = agreed && converged && client.rollbacks > 0 && client.desyncs == 0;
    }
    std::printf("%d of %d shots hit the head just where the shooter saw it; without rewinding, %d would hit at all\n",
                server.as_seen, server.shots, server.hits_without_rewinding);
    return agreed ? 0 : 1;
}
