using System;
using Graze;

using var world = new World3(new() { Gravity = new(0, -9.81f, 0) });
world.Add(new() { Shape = Shape3.Box(20, 1, 20) });
var coin = world.Add(new() { Shape = Shape3.Sphere(0.3f), Position = new(3, 1, 0), Trigger = true });
var hero = Shape3.Capsule(0.4f, 1.8f);
world.Add(new() { Shape = hero, Position = new(0, 1.4f, 0), Motion = Motion.Character, Walk = new(4, 0, 0) });

for (var frame = 0; frame < 60; ++frame)
    foreach (var e in world.Step(1 / 60f))
        if (e.Kind == EventKind.TriggerEnter && e.A == coin) Console.WriteLine("Took the coin");
if (world.Raycast(new(new(-5, 1, 0), new(1, 0, 0))) is { } hit)
    Console.WriteLine($"Shot the hero from {hit.Distance:F1} m");
