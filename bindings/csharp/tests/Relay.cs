using System;
using System.IO;
using System.Numerics;

namespace Graze.Tests
{
    /// <summary>One leg of tests/languages/relay.cpp.</summary>
    internal static class Relay
    {
        public static int Run(string from, string to)
        {
            var start = File.ReadAllBytes(from);
            using World world = Engine.SnapshotDimension(start) == 2 ? new World2() : new World3();
            world.Load(start);
            for (var tick = 0; tick < 800; ++tick)
            {
                var bodies = world.Bodies();
                var body = bodies[tick * 7 % bodies.Count];
                var motion = world.Motion(body);
                if (motion == Motion.Dynamic && tick % 8 == 0)
                {
                    world.Remove(body);
                    motion = Motion.Fixed;
                }
                var happened = world is World2 flat ? Play(flat, tick, body, motion) : Play((World3)world, tick, body, motion);
                Console.WriteLine($"{happened} {world.Hash()}");
            }
            File.WriteAllBytes(to, world.Snapshot());
            return 0;
        }

        private static int Play(World2 world, int tick, Body body, Motion motion)
        {
            var push = new Vector2(tick % 5 - 2, 1);
            if (motion == Motion.Character) world.SetWalk(body, push);
            if (motion == Motion.Dynamic) world.ApplyImpulse(body, push);
            if (tick % 16 == 0 && world.Raycast(new(new(tick % 31, 20), new(0, -1))) is { } hit)
                world.Add(new() { Shape = Shape2.Circle(0.25f), Position = hit.Point, Motion = Motion.Dynamic });
            if (tick % 50 == 0)
            {
                using var saved = world.Save();
                world.Step(1 / 8f);
                world.Restore(saved);
            }
            var happened = 0;
            foreach (var e in world.Step(1 / 64f)) happened += 1 + (int)e.Kind;
            return happened;
        }

        private static int Play(World3 world, int tick, Body body, Motion motion)
        {
            var push = new Vector3(tick % 5 - 2, 1, tick % 3 - 1);
            if (motion == Motion.Character) world.SetWalk(body, push);
            if (motion == Motion.Dynamic) world.ApplyImpulse(body, push);
            if (tick % 16 == 0 && world.Raycast(new(new(tick % 31, 20, 16), new(0, -1, 0))) is { } hit)
                world.Add(new() { Shape = Shape3.Sphere(0.25f), Position = hit.Point, Motion = Motion.Dynamic });
            if (tick % 50 == 0)
            {
                using var saved = world.Save();
                world.Step(1 / 8f);
                world.Restore(saved);
            }
            var happened = 0;
            foreach (var e in world.Step(1 / 64f)) happened += 1 + (int)e.Kind;
            return happened;
        }
    }
}
