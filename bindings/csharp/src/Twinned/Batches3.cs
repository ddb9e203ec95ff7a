using System;
using System.Collections.Generic;
using System.Numerics;
using Graze.Native;

namespace Graze
{
    // Many bodies, rays or shapes in one call. If one is refused, all are.
    public sealed unsafe partial class World3
    {
        /// <summary>Fills in the position of each body.</summary>
        public void Positions(ReadOnlySpan<Body> bodies, Span<Vector3> positions)
        {
            Put.SameLength(positions.Length, bodies.Length, nameof(positions));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), at = positions)
                scope.Check(C.graze_world_positions(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)at));
        }

        /// <summary>Fills in the rotation of each body.</summary>
        public void Rotations(ReadOnlySpan<Body> bodies, Span<Quaternion> rotations)
        {
            Put.SameLength(rotations.Length, bodies.Length, nameof(rotations));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), at = rotations)
                scope.Check(C.graze_world_rotations(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)at));
        }

        /// <summary>Fills in the velocity of each body.</summary>
        public void Velocities(ReadOnlySpan<Body> bodies, Span<Vector3> velocities)
        {
            Put.SameLength(velocities.Length, bodies.Length, nameof(velocities));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), at = velocities)
                scope.Check(C.graze_world_velocities(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)at));
        }

        /// <summary>Fills in the position and the rotation of each body.</summary>
        public void Poses(ReadOnlySpan<Body> bodies, Span<Vector3> positions, Span<Quaternion> rotations)
        {
            Put.SameLength(positions.Length, bodies.Length, nameof(positions));
            Put.SameLength(rotations.Length, bodies.Length, nameof(rotations));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), places = positions, turns = rotations)
                scope.Check(C.graze_world_poses(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)places, (float*)turns));
        }

        /// <summary>Many teleports.</summary>
        public void SetPositions(ReadOnlySpan<Body> bodies, ReadOnlySpan<Vector3> positions)
        {
            Put.SameLength(positions.Length, bodies.Length, nameof(positions));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), places = positions.Plain())
                scope.Check(C.graze_world_set_positions(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)places));
        }

        /// <summary>The same, with rotations.</summary>
        public void SetPoses(ReadOnlySpan<Body> bodies, ReadOnlySpan<Vector3> positions, ReadOnlySpan<Quaternion> rotations)
        {
            Put.SameLength(positions.Length, bodies.Length, nameof(positions));
            Put.SameLength(rotations.Length, bodies.Length, nameof(rotations));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), places = positions.Plain(), turns = rotations.Plain())
                scope.Check(C.graze_world_set_poses(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)places, (float*)turns));
        }

        /// <summary>The closest hit of each ray, on the world's threads. A miss has no body, and is all zeros.</summary>
        public void RaycastBatch(ReadOnlySpan<Ray3> rays, Span<RayHit3> hits, in Filter filter = default)
        {
            Put.SameLength(hits.Length, rays.Length, nameof(hits));
            using var scope = Scope.Open();
            var world = scope.Enter(this);
            fixed (void* cast = rays.Plain(), found = hits)
                scope.Check(C.graze_world_raycast_batch(world, (GrazeRay*)cast, (nuint)rays.Length, filter.Pass(scope), (GrazeRayHit*)found));
        }

        /// <summary>The same for moving shapes.</summary>
        public void SweepBatch(
            ReadOnlySpan<Placed3> shapes, ReadOnlySpan<Vector3> translations, Span<SweepHit3> hits, in Filter filter = default)
        {
            Put.SameLength(translations.Length, shapes.Length, nameof(translations));
            Put.SameLength(hits.Length, shapes.Length, nameof(hits));
            using var scope = Scope.Open();
            var placed = Placed3.PassAll(scope, shapes);
            var moves = scope.Reserve<GrazeVec>(shapes.Length);
            for (var i = 0; i < shapes.Length; ++i) moves[i] = Put.Vec(translations.Plain()[i]);
            var world = scope.Enter(this);
            fixed (void* found = hits)
                scope.Check(C.graze_world_sweep_batch(world, placed, moves, (nuint)shapes.Length, filter.Pass(scope), (GrazeSweepHit*)found));
        }

        /// <summary>The bodies that touch each shape. The lists follow each other, and that of shape i ends at <c>ends[i]</c>.</summary>
        public List<Body> OverlapBatch(ReadOnlySpan<Placed3> shapes, Span<int> ends, in Filter filter = default, List<Body>? into = null)
        {
            Put.SameLength(ends.Length, shapes.Length, nameof(ends));
            using var scope = Scope.Open();
            into ??= new List<Body>();
            var (world, count) = (scope.Enter(this), shapes.Length);
            var placed = Placed3.PassAll(scope, shapes);
            var list = new Listing<ulong>(scope, Math.Max(into.Capacity, count));
            var rawEnds = scope.Reserve<nuint>(count);
            while (true)
            {
                var status = C.graze_world_overlap_batch(world, placed, (nuint)count, filter.Pass(scope), list.Items, list.Capacity, rawEnds);
                var isWhole = scope.Check(status);
                list.Count = count == 0 ? 0 : rawEnds[count - 1];
                if (isWhole) break;
                list.Grow(scope);
            }
            into.Clear();
            foreach (var body in list.Span) into.Add(new Body(body));
            for (var i = 0; i < count; ++i) ends[i] = (int)rawEnds[i];
            return into;
        }

        private void ReadTurns<T>(ReadOnlySpan<Body> bodies, Span<T> velocities) where T : unmanaged
        {
            Put.SameLength(velocities.Length, bodies.Length, nameof(velocities));
            using var scope = Scope.Open();
            fixed (void* handles = bodies.Plain(), at = velocities)
                scope.Check(C.graze_world_angular_velocities(scope.Enter(this), (ulong*)handles, (nuint)bodies.Length, (float*)at));
        }
    }
}
