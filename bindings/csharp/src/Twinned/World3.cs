using System;
using Graze.Native;

namespace Graze
{
    public sealed partial class WorldDef3
    {
        /// <summary>Asked about solid contacts of bodies that veto; false lets the two pass. It may only read bodies.</summary>
        public Func<Contact3, bool>? AllowContact { get; set; }
    }

    /// <summary>Bodies that are checked, weighed and ready to be added. Any thread may make one.</summary>
    public sealed unsafe class BodyChunk3 : Owned
    {
        public BodyChunk3(ReadOnlySpan<BodyDef3> bodies) : base(Create(bodies), C.graze_chunk_destroy) => Count = bodies.Length;

        public int Count { get; }

        private static IntPtr Create(ReadOnlySpan<BodyDef3> bodies)
        {
            using var scope = Scope.Open();
            var defs = scope.Reserve<GrazeBodyDef>(bodies.Length);
            for (var i = 0; i < bodies.Length; ++i) defs[i] = Put.Given(bodies.Plain()[i], nameof(bodies)).Pass(scope);
            IntPtr chunk;
            scope.Check(C.graze_chunk_create(World3.Dimension, defs, (nuint)bodies.Length, &chunk));
            return chunk;
        }
    }

    /// <summary>A 3D world.</summary>
    public sealed unsafe partial class World3 : World
    {
        internal static readonly int Dimension = sizeof(System.Numerics.Vector3) / sizeof(float);

        private readonly Func<Contact3, bool>? allowContact;
        private WorldEvent3[] events = new WorldEvent3[64];

        public World3(WorldDef3? def = null) : base(Create(def ?? new WorldDef3())) => allowContact = def?.AllowContact;

        /// <summary>Advances by <paramref name="dt"/> seconds. The next step writes over the events.</summary>
        public Span<WorldEvent3> Step(float dt)
        {
            using (var scope = Scope.Open()) scope.Check(C.graze_world_step(scope.Enter(this), dt, null, null));
            return Events();
        }

        /// <summary>The events of the last step again, in order of time.</summary>
        public Span<WorldEvent3> Events()
        {
            using var scope = Scope.Open();
            var world = scope.Enter(this);
            for (var room = events; ; room = events)
            {
                nuint count;
                fixed (WorldEvent3* at = room)
                {
                    if (scope.Check(C.graze_world_events(world, (GrazeWorldEvent*)at, (nuint)room.Length, &count)))
                        return room.AsSpan(0, (int)count);
                }
                events = new WorldEvent3[2 * count];
            }
        }

        /// <summary>Adds a body, and returns its handle.</summary>
        public Body Add(BodyDef3 def)
        {
            using var scope = Scope.Open();
            ulong body;
            scope.Check(C.graze_world_add(scope.Enter(this), scope.Copy(Put.Given(def, nameof(def)).Pass(scope)), &body));
            return new Body(body);
        }

        /// <summary>Adds every body of a chunk, or none.</summary>
        public Body[] AddChunk(BodyChunk3 chunk)
        {
            using var scope = Scope.Open();
            var address = scope.Hold(chunk, nameof(chunk));
            var bodies = new Body[chunk.Count];
            fixed (Body* at = bodies) scope.Check(C.graze_world_add_chunk(scope.Enter(this), address, (ulong*)at));
            return bodies;
        }

        /// <summary>Its shape and pose, for the queries that need no world.</summary>
        public Placed3 Placed(Body body) => new(Shape(body), Pose(body));

        /// <summary>The bodies as lines, and then the contacts as of the last step.</summary>
        public void Draw(Action<Line3> sink, DrawOptions3? options = null)
        {
            using var scope = Scope.Open();
            scope.Check(C.graze_world_draw(scope.Enter(this), DrawOptions3.Pass(scope, options, sink), Callbacks.Line, null));
        }

        internal override bool Allows(in GrazeContact contact) => allowContact!(new Contact3(contact));

        private static IntPtr Create(WorldDef3 def)
        {
            using var scope = Scope.Open();
            var raw = def.Pass(scope);
            raw.dimension = Dimension;
            raw.check_threads = 1;
            raw.allow_contact = def.AllowContact is null ? IntPtr.Zero : Callbacks.AllowContact;
            IntPtr world;
            scope.Check(C.graze_world_create(&raw, &world));
            return world;
        }
    }
}
