// The workloads of tests/languages/batches.cpp, from the files that it leaves.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Graze;

var rays = MemoryMarshal.Cast<byte, Ray3>(File.ReadAllBytes("rays")).ToArray();
var hits = new RayHit3[rays.Length];
using var world = new World3(new() { Threads = 1 });
foreach (var name in new[] { "mesh_rays", "world_rays" })
{
    world.Load(File.ReadAllBytes(name));
    Console.WriteLine($"{name} {Nanoseconds(() => world.RaycastBatch(rays, hits))} {hits.Sum(hit => (double)hit.Distance):F0}");
}
var bodies = world.Bodies().ToArray();
var (positions, rotations) = (new Vector3[bodies.Length], new Quaternion[bodies.Length]);
Console.WriteLine($"poses {Nanoseconds(() => world.Poses(bodies, positions, rotations))} {positions.Sum(p => (double)p.X):F0}");

double Nanoseconds(Action work) => Enumerable.Range(0, 15).Min(_ =>
{
    var watch = Stopwatch.StartNew();
    work();
    return watch.Elapsed.TotalNanoseconds / rays.Length;
});
