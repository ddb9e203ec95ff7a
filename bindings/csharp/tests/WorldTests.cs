using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Graze.Tests.Check;

namespace Graze.Tests
{
    internal static class WorldTests
    {
        public static void ADefinitionReadsBack()
        {
            using var world = new World2();
            var body = world.Add(new()
            {
                Shape = Shape2.Box(1, 2),
                Motion = Motion.Dynamic,
                Position = new(1, 2),
                Rotation = 0.5f,
                AngularVelocity = 3,
                CenterOfMass = new(0.25f, 0),
                Inertia = 7,
                User = ulong.MaxValue,
                Name = "bälle",
            });
            That(world.Position(body) == new Vector2(1, 2) && Near(world.Rotation(body), 0.5f) && world.AngularVelocity(body) == 3);
            That(world.CenterOfMass(body).X == 0.25f && world.Inertia(body) == 7 && world.User(body) == ulong.MaxValue);
            That(world.Find("bälle") == body && world.Name(body) == "bälle" && world.Find("other") is null);
            world.SetCenterOfMass(body, null);
            world.SetMaterial(3, friction: 0.5f);
            That(world.CenterOfMass(body) == Vector2.Zero && world.Material(3) == (0.5f, null));
            world.Remove(body);
            That(!world.Contains(body));
        }

        public static void ACharacterClimbsOnlyWhatItMay()
        {
            foreach (var (stepHeight, end) in new[] { (0.5f, 6f), (0.2f, 2.5f) })
            {
                using var world = WithFloor();
                world.Add(new() { Shape = Shape3.Box(10, 0.8f, 4), Position = new(8, 0, 0) });
                var def = new BodyDef3 { Shape = Shape3.Box(1, 2, 1), Position = Vector3.UnitY, Motion = Motion.Character };
                (def.Walk, def.Character) = (new(3, 0, 0), new() { StepHeight = stepHeight });
                var hero = world.Add(def);
                world.Run(120);
                That(world.Character(hero).Grounded && Near(world.Position(hero).X, end, 0.1f));
            }
        }

        public static void FiltersChooseBodies()
        {
            using var world = WithFloor();
            var (floor, ball, balls) = (world.Find("floor"), world.Drop(0, 3), world.Layer("balls"));
            world.SetLayer(ball, balls);
            That(world.Raycast(Down())?.Body == ball && world.Raycast(Down(), new() { Layers = balls })?.Body == ball);
            var others = new Filter[]
            {
                new() { Ignore = ball }, new() { IgnoreMany = new[] { ball } }, new() { Layers = ~balls },
                new() { Accept = body => world.Raycast(Down(5))?.Body == body },
            };
            foreach (var only in others) That(world.Raycast(Down(), only)?.Body == floor);
        }

        public static void BatchesGiveWhatSingleCallsDo()
        {
            using var world = WithFloor();
            var crate = Shape3.Box(0.5f, 0.3f, 1);
            var defs = Enumerable.Range(0, 300)
                .Select(i => new BodyDef3 { Shape = crate, Position = new(i / 8f - 20, 1 + i % 9, 0), Motion = Motion.Dynamic });
            var bodies = world.AddChunk(new BodyChunk3(defs.ToArray()));
            world.Run(50);
            var (vectors, rotations) = (new Vector3[300], new Quaternion[300]);
            world.Velocities(bodies, vectors);
            That(vectors.SequenceEqual(bodies.Select(world.Velocity)));
            world.AngularVelocities(bodies, vectors);
            That(vectors.SequenceEqual(bodies.Select(world.AngularVelocity)));
            world.Poses(bodies, vectors, rotations);
            That(vectors.SequenceEqual(bodies.Select(world.Position)) && rotations.SequenceEqual(bodies.Select(world.Rotation)));

            var rays = Enumerable.Range(0, 500).Select(i => Down(i / 4f - 60)).ToArray();
            var hits = new RayHit3[rays.Length];
            world.RaycastBatch(rays, hits);
            That(hits.Any(hit => hit.Body.IsNone) && hits.Select(hit => hit.Point).SequenceEqual(rays.Select(ray => world.Raycast(ray)?.Point ?? default)));
            var probes = Enumerable.Range(0, 2).Select(i => new Placed3(Shape3.Sphere(1 + 39 * i), new Vector3(0, 12, 0))).ToArray();
            var (ends, sweeps) = (new int[2], new SweepHit3[2]);
            That(world.OverlapBatch(probes, ends).SequenceEqual(world.Overlap(probes[1])) && ends[0] == 0 && ends[1] == 301);
            world.SweepBatch(probes, new[] { new Vector3(0, -20, 0), Vector3.UnitX }, sweeps);
            That(sweeps[0].Fraction == world.Sweep(probes[0], new(0, -20, 0))?.Fraction && sweeps[1].Inside);
            world.SetPoses(bodies, vectors.Reverse().ToArray(), rotations);
            That(world.Position(bodies[0]) == vectors[299]);
        }

        public static void CallbacksAreHeard()
        {
            using var world = WithFloor(contact => contact.PointA.X > 0);
            var (ghost, solid, zones, drawn) = (world.Drop(-3, 1), world.Drop(3, 1), new List<string>(), new HashSet<Body>());
            world.SetVetoes(ghost, true);
            world.SetVetoes(solid, true);
            world.SetProfiler(true, zones.Add);
            GC.Collect();
            world.Run(60);
            That(world.Position(ghost).Y < -1 && world.Position(solid).Y > 0 && zones.Count > 60 && world.Stats().Times.Total > 0);
            world.Draw(line => drawn.Add(line.Body), new() { Contacts = false });
            That(drawn.SetEquals(world.Bodies()));
        }

        public static void StepsAndQueriesMakeNoGarbage()
        {
            using var world = WithFloor(contact => true);
            var bodies = Enumerable.Range(0, 100).Select(i => world.Drop(i / 10f, 1 + i)).ToArray();
            var (found, contacts, positions) = (new List<Body>(256), new List<Contact3>(1024), new Vector3[100]);
            var (probe, saved) = (new Placed3(Shape3.Sphere(3)), new Checkpoint());
            var only = new Filter { Ignore = bodies[0], Accept = body => true };
            var (rays, hits) = (new[] { Down(), Down(1) }, new RayHit3[2]);
            world.SetVetoes(bodies[0], true);
            world.Save(saved);
            long Play()
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                world.Restore(saved);
                for (var frame = 0; frame < 100; ++frame)
                {
                    world.ApplyImpulse(bodies[1], Vector3.UnitX);
                    foreach (var e in world.Step(1 / 60f)) world.Position(e.A);
                    world.Raycast(Down(), only);
                    world.Sweep(probe, Vector3.UnitX);
                    world.Overlap(probe, only, found);
                    world.AllContacts(contacts);
                    world.RaycastBatch(rays, hits);
                    world.Positions(bodies, positions);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Play();
            That(Play() == 0 && found.Count > 0 && contacts.Count > 0);
        }
    }
}
