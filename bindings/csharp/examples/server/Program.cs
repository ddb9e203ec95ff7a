// A server judges shots by what the shooter saw: the world of a few ticks ago, blended between two of its updates.
using System;
using System.Collections.Generic;
using System.Numerics;
using Graze;

const int Latency = 6; // ticks, each way
using var server = new Server();
var eye = new Vector3(0, 1.7f, 0);
var updates = new List<Vector3>(); // where the runner was at each tick, as the client is told

void Play(int ticks)
{
    for (var i = 0; i < ticks; ++i) updates.Add(server.Advance());
}

// The client draws the runner half way between the two latest updates that have reached it, and aims there.
Shot Aim(float height)
{
    var seen = updates.Count - 1 - Latency;
    var target = Vector3.Lerp(updates[seen - 1], updates[seen], 0.5f) + new Vector3(0, height, 0);
    return new Shot(new Ray3(eye, target - eye, 100), seen - 0.5);
}

Play(40);
var shot = Aim(0.75f);
Play(Latency);
Console.WriteLine($"Judged in the present: {server.Judge(new Shot(shot.Ray, updates.Count - 1))}");
Console.WriteLine($"Judged as it was seen: {server.Judge(shot)}");
Play(26);
shot = Aim(0);
Play(Latency);
Console.WriteLine($"Behind the wall: {server.Judge(shot)}");
Play(60);
Console.WriteLine($"A second late: {server.Judge(shot)}");

internal readonly struct Shot
{
    public Shot(Ray3 ray, double seenTick) => (Ray, SeenTick) = (ray, seenTick);

    public Ray3 Ray { get; }
    public double SeenTick { get; }
}

internal sealed class Server : IDisposable
{
    private const int RememberedTicks = 30;
    private const uint Head = 1;

    private readonly World3 world = new(new() { Gravity = new(0, -9.81f, 0) });
    private readonly Layer hitBoxes;
    private readonly Body runner, limbs;
    private long tick;

    public Server()
    {
        world.Add(new() { Shape = Shape3.Plane(Vector3.UnitY) });
        world.Add(new() { Shape = Shape3.Box(2, 4, 0.5f), Position = new(3, 2, 10) });
        var walkers = world.Layer("walkers");
        hitBoxes = world.Layer("hit boxes");
        world.IgnoreLayers(walkers, hitBoxes);
        runner = world.Add(new()
        {
            Shape = Shape3.Capsule(0.4f, 1.8f),
            Position = new(0, 0.9f, 20),
            Motion = Motion.Character,
            Walk = new(5, 0, 0),
            Layer = walkers,
        });
        var figure = Shape3.Compound(new Placed3(Shape3.Box(0.5f, 1.2f, 0.3f)), new Placed3(Shape3.Sphere(0.15f), new Vector3(0, 0.75f, 0)));
        limbs = world.Add(new() { Shape = figure, Position = world.Position(runner), Motion = Motion.Kinematic, Layer = hitBoxes });
        world.KeepHistory(hitBoxes, RememberedTicks);
    }

    public Vector3 Advance()
    {
        world.MoveTo(limbs, world.Position(runner)); // unlike a teleport, this is blended between ticks
        world.Step(1 / 60f);
        world.Record(tick++);
        return world.Position(limbs);
    }

    public string Judge(in Shot shot)
    {
        // The tick comes from the client, so it is not trusted.
        var (oldest, newest) = world.RecordedTicks()!.Value;
        if (!(shot.SeenTick >= oldest && shot.SeenTick <= newest)) return "refused";
        var hit = world.Raycast(shot.Ray, new Filter { Layers = hitBoxes | default(Layer), Tick = shot.SeenTick });
        if (hit is not { } found || found.Body != limbs) return hit is null ? "miss" : "the level";
        return found.Piece.Part == Head ? "head" : "body";
    }

    public void Dispose() => world.Dispose();
}
