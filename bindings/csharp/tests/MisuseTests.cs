using System;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using static Graze.Tests.Check;

namespace Graze.Tests
{
    internal static class MisuseTests
    {
        public static void AMistakeNamesItsCauseAndChangesNothing()
        {
            using var world = WithFloor();
            var (ball, disposed, before) = (world.Drop(0, 1), Shape3.Sphere(1), world.Hash());
            disposed.Dispose();
            Throws<GrazeException>("SetMass: the mass must be finite", () => world.SetMass(ball, -1));
            Throws<GrazeException>("no body", () => world.Position(default));
            Throws<GrazeException>("stale", () => world.Position(new Body(ulong.MaxValue)));
            Throws<GrazeException>("finite", () => world.SetPosition(ball, new(float.NaN)));
            Throws<GrazeException>("radius", () => Shape3.Sphere(-1));
            Throws<GrazeException>("shape is null", () => world.Add(new()));
            Throws<GrazeException>("none of the four", () => world.SetMotion(ball, (Motion)9));
            Throws<GrazeException>("snapshot", () => world.Load(world.Snapshot().AsSpan(0, 40)));
            Throws<GrazeException>("not 3D", () => new Level3(Baked("version2-2d.graze")).Dispose());
            Throws<ArgumentException>("must be 1, not 2", () => world.Positions(new[] { ball }, new Vector3[2]));
            Throws<ArgumentException>("must be 1, not 3", () => Shape3.Heightfield(2, new float[4], Vector2.One, new uint[3]));
            Throws<ArgumentException>("null character", () => world.Layer("a\0b"));
            Throws<ArgumentNullException>("shape", () => world.Overlap(default));
            Throws<ArgumentNullException>("checkpoint", () => world.Restore(null!));
            Throws<ObjectDisposedException>("shape", () => world.SetShape(ball, disposed));
            That(world.Hash() == before);
        }

        public static void WhatACallbackThrowsComesOutOfTheCall()
        {
            using var world = WithFloor(contact => throw new InvalidOperationException("mine"));
            var ball = world.Drop(0, 0.5f);
            world.SetVetoes(ball, true);
            Throws<InvalidOperationException>("mine", () => world.Run(1));
            Throws<GrazeException>("own callback", () => world.Draw(line => world.Remove(ball)));
            That(world.Raycast(Down())?.Body == ball);
        }

        public static void AWorldOutlivesTheCallThatDisposesIt()
        {
            var world = WithFloor();
            bool Dispose(Body body)
            {
                world.Dispose();
                return true;
            }
            That(world.Raycast(Down(), new() { Accept = Dispose })?.Distance == 10);
            Throws<ObjectDisposedException>("world", () => world.Run(1));
        }

        public static void ARaceIsRefusedAndReadersAreNot()
        {
            using var world = WithFloor();
            var ball = world.Drop(0, 1);
            static void OnAnotherThread(Action work)
            {
                var thread = new Thread(() => work());
                thread.Start();
                thread.Join();
            }
            bool Meddle(Body body)
            {
                OnAnotherThread(() => That(world.Position(ball).Y == 1));
                OnAnotherThread(() => Throws<GrazeException>("another thread is reading", () => world.Remove(ball)));
                return true;
            }
            That(world.Raycast(Down(), new() { Accept = Meddle })?.Body == ball);
            world.SetProfiler(false, zone => OnAnotherThread(() => Throws<GrazeException>("is changing", () => world.Contains(ball))));
            world.Run(1);
            Parallel.For(0, 10_000, i => That(world.Raycast(Down())?.Body == ball));
        }
    }
}
