using System;
using System.Collections.Generic;
using Graze.Native;

namespace Graze
{
    /// <summary>
    /// A world of bodies: it moves them, keeps solids apart, reports what happened and answers queries. Any number of
    /// threads may ask at once. A refused call changes nothing and throws; so does one that would race with another thread's.
    /// </summary>
    public abstract unsafe partial class World : Owned
    {
        private readonly Dictionary<IntPtr, string> zoneNames = new();
        private Action<string>? beginZone, endZone;

        private protected World(IntPtr address) : base(address, C.graze_world_destroy) { }

        /// <summary>Whether the handle is not stale.</summary>
        public bool Contains(Body body)
        {
            using var scope = Scope.Open();
            var status = C.graze_world_user(scope.Enter(this), body.Handle, null);
            return status != C.GRAZE_ERROR_BODY && scope.Check(status);
        }

        /// <summary>Gives every piece with this material id a friction or a bounce in place of its body's.</summary>
        public void SetMaterial(uint id, float? friction = null, float? bounce = null)
        {
            using var scope = Scope.Open();
            scope.Check(C.graze_world_set_material(scope.Enter(this), id, Put.Amount(friction), Put.Amount(bounce)));
        }

        /// <summary>What <see cref="SetMaterial"/> has given.</summary>
        public (float? Friction, float? Bounce) Material(uint id)
        {
            using var scope = Scope.Open();
            float friction, bounce;
            scope.Check(C.graze_world_material(scope.Enter(this), id, &friction, &bounce));
            return (Read.Amount(friction), Read.Amount(bounce));
        }

        /// <summary>Changes what is measured: the times of <see cref="Stats"/>, and calls around each stage of a step.</summary>
        public void SetProfiler(bool times, Action<string>? begin = null, Action<string>? end = null)
        {
            using var scope = Scope.Open();
            var (before, after) = (begin is null ? default : Callbacks.BeginZone, end is null ? default : Callbacks.EndZone);
            scope.Check(C.graze_world_set_profiler(scope.Enter(this), Put.Flag(times), before, after, null));
            (beginZone, endZone) = (begin, end);
        }

        /// <summary>Everything but the history and the callbacks. Passing an earlier checkpoint reuses its memory.</summary>
        public Checkpoint Save(Checkpoint? into = null)
        {
            using var scope = Scope.Open();
            into ??= new Checkpoint();
            scope.Check(C.graze_world_save(scope.Enter(this), scope.Hold(into, nameof(into))));
            return into;
        }

        /// <summary>
        /// Bytes that open on every platform and in every later release. The geometry of <paramref name="leftOut"/> is only
        /// referred to: list there what the reader already has, such as the level.
        /// </summary>
        public byte[] Snapshot(params Shape[] leftOut)
        {
            using var scope = Scope.Open();
            void* bytes;
            nuint size;
            scope.Check(C.graze_world_snapshot(scope.Enter(this), HoldAll(scope, leftOut), (nuint)leftOut.Length, &bytes, &size));
            try
            {
                return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
            }
            finally
            {
                C.graze_free(bytes);
            }
        }

        /// <summary>Becomes the world of a snapshot, given the same shapes left out, and forgets the recorded ticks.</summary>
        public void Load(ReadOnlySpan<byte> snapshot, params Shape[] leftOut)
        {
            using var scope = Scope.Open();
            var shapes = HoldAll(scope, leftOut);
            fixed (byte* bytes = snapshot.Plain())
                scope.Check(C.graze_world_load(scope.Enter(this), bytes, (nuint)snapshot.Length, shapes, (nuint)leftOut.Length));
        }

        internal abstract bool Allows(in GrazeContact contact);

        internal bool TellZone(IntPtr name, bool begins)
        {
            if (!zoneNames.TryGetValue(name, out var text)) zoneNames[name] = text = Read.Text((byte*)name);
            (begins ? beginZone : endZone)?.Invoke(text);
            return true;
        }

        private static IntPtr* HoldAll(Scope scope, Shape[] leftOut)
        {
            var handles = scope.Reserve<IntPtr>(Put.Given(leftOut, nameof(leftOut)).Length);
            for (var i = 0; i < leftOut.Length; ++i) handles[i] = scope.Hold(leftOut[i], nameof(leftOut));
            return handles;
        }
    }

    public sealed partial class World2
    {
        /// <summary>Fills in the angular velocity of each body.</summary>
        public void AngularVelocities(ReadOnlySpan<Body> bodies, Span<float> velocities) => ReadTurns(bodies, velocities);
    }

    public sealed partial class World3
    {
        /// <summary>Fills in the angular velocity of each body.</summary>
        public void AngularVelocities(ReadOnlySpan<Body> bodies, Span<System.Numerics.Vector3> velocities) =>
            ReadTurns(bodies, velocities);
    }
}
