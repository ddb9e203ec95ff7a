using System;
using System.Collections.Generic;
using System.Numerics;
using Graze.Native;

namespace Graze
{
    /// <summary>Something that the designer placed, whether or not it is a body.</summary>
    public sealed unsafe class LevelObject3
    {
        internal LevelObject3(IntPtr level, uint number, in GrazeLevelObject raw, LevelObject3? parent)
        {
            using var scope = Scope.Open();
            (Number, Parent, IsLayer) = (number, parent, raw.is_layer != 0);
            (Name, Type, Id) = (Read.Text(raw.name), Read.Text(raw.type), Read.Text(raw.id));
            (Pose, Bounds) = (new Pose3(raw.pose), new Aabb3(raw.bounds));
            Properties = new Properties(scope, level, number);
            var list = new Listing<GrazeVec>(scope, 0);
            while (!scope.Check(C.graze_level_points(level, number, list.Items, list.Capacity, &list.Count))) list.Grow(scope);
            Points = Array.ConvertAll(list.Span.ToArray(), Read.Vec3);
        }

        public string Name { get; }

        /// <summary>A Tiled class, or the kind of an LDtk entity.</summary>
        public string Type { get; }

        /// <summary>The editor's, as properties that refer to the object give it.</summary>
        public string Id { get; }

        /// <summary>The layer or node that holds it.</summary>
        public LevelObject3? Parent { get; }

        public bool IsLayer { get; }

        /// <summary>Of its pivot.</summary>
        public Pose3 Pose { get; }

        public Aabb3 Bounds { get; }
        public Vector3 Center => (Bounds.Min + Bounds.Max) / 2;

        /// <summary>The corners of a polygon or a polyline.</summary>
        public IReadOnlyList<Vector3> Points { get; }

        public Properties Properties { get; }

        internal uint Number { get; }
    }

    /// <summary>A 3D level, as <c>graze bake</c> writes it: bodies for a world, and what else the designer placed.</summary>
    public sealed unsafe class Level3 : Owned
    {
        private readonly List<LevelObject3> objects = new();
        private readonly LevelInfo3 info;

        public Level3(ReadOnlySpan<byte> baked) : base(Load(baked), C.graze_level_destroy)
        {
            using var scope = Scope.Open();
            var level = scope.Hold(this, "level");
            GrazeLevelInfo raw;
            scope.Check(C.graze_level_info(level, &raw));
            info = new LevelInfo3(raw);
            if (info.Dimension != World3.Dimension) throw new GrazeException(Status.ErrorDimension, "the level is not 3D");
            Properties = new Properties(scope, level, C.GRAZE_NO_OBJECT);

            var names = new Listing<GrazeText>(scope, 0);
            while (!scope.Check(C.graze_level_material_names(level, names.Items, names.Capacity, &names.Count))) names.Grow(scope);
            MaterialNames = Array.ConvertAll(names.Span.ToArray(), Read.Text);

            var list = new Listing<GrazeLevelObject>(scope, 0);
            while (!scope.Check(C.graze_level_objects(level, list.Items, list.Capacity, &list.Count))) list.Grow(scope);
            foreach (var found in list.Span)
            {
                var parent = found.parent == C.GRAZE_NO_OBJECT ? null : objects[(int)found.parent];
                objects.Add(new LevelObject3(level, (uint)objects.Count, found, parent));
            }
        }

        public IReadOnlyList<LevelObject3> Objects => objects;
        public Properties Properties { get; }

        /// <summary>By the id that hits report.</summary>
        public IReadOnlyList<string> MaterialNames { get; }

        /// <summary>For a world with the level's up and unit.</summary>
        public WorldDef3 WorldDef(Vector3 gravity = default) => new() { Gravity = gravity, Up = info.Up, Unit = info.Unit };

        /// <summary>Adds every body, or none. The prefix goes before each one's name, so that a world can hold a level twice.</summary>
        public Body[] AddTo(World3 world, Vector3 offset = default, string prefix = "")
        {
            using var scope = Scope.Open();
            var level = scope.Hold(this, "level");
            var bodies = new Body[info.BodyCount];
            fixed (Body* at = bodies)
                scope.Check(C.graze_level_add_to(level, scope.Enter(world), Put.Vec(offset), scope.Text(prefix, nameof(prefix)), (ulong*)at));
            return bodies;
        }

        /// <summary>The first object of this name; failing that, of this type, then of this id, then a layer of this name.</summary>
        public LevelObject3? Find(string name)
        {
            using var scope = Scope.Open();
            uint number;
            var found = scope.Check(C.graze_level_find(scope.Hold(this, "level"), scope.Text(name, nameof(name)), &number));
            return found ? objects[(int)number] : null;
        }

        /// <summary>Every object, but for layers, whose name or type this is.</summary>
        public List<LevelObject3> FindAll(string name) => objects.FindAll(it => !it.IsLayer && (it.Name == name || it.Type == name));

        /// <summary>The first body that <see cref="AddTo"/> made of an object, given the same prefix, if it is in the world.</summary>
        public Body? BodyOf(LevelObject3 madeOf, World3 world, string prefix = "")
        {
            var number = Put.Given(madeOf, nameof(madeOf)).Number;
            if (number >= objects.Count || objects[(int)number] != madeOf)
                throw new ArgumentException("It is not of this level.", nameof(madeOf));
            using var scope = Scope.Open();
            var level = scope.Hold(this, "level");
            ulong body;
            var found = scope.Check(C.graze_level_body_of(level, number, scope.Enter(world), scope.Text(prefix, nameof(prefix)), &body));
            return found ? new Body(body) : null;
        }

        /// <summary>The object that a body was made of.</summary>
        public LevelObject3? ObjectOf(Body body, World3 world, string prefix = "")
        {
            using var scope = Scope.Open();
            var level = scope.Hold(this, "level");
            uint number;
            var found = scope.Check(C.graze_level_object_of(level, body.Handle, scope.Enter(world), scope.Text(prefix, nameof(prefix)), &number));
            return found ? objects[(int)number] : null;
        }

        private static IntPtr Load(ReadOnlySpan<byte> baked)
        {
            using var scope = Scope.Open();
            IntPtr level;
            fixed (byte* bytes = baked.Plain()) scope.Check(C.graze_level_load(bytes, (nuint)baked.Length, &level));
            return level;
        }
    }
}
