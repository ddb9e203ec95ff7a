using System;
using System.Collections.Generic;
using System.Numerics;
using Graze.Native;

namespace Graze
{
    /// <summary>A shape in 3D. An edit changes only this shape, and must not run while another thread uses it.</summary>
    public sealed unsafe partial class Shape3 : Shape
    {
        internal Shape3(IntPtr address) : base(address) { }

        /// <summary>The convex hull of any points, rounded by a radius.</summary>
        public static Shape3 Convex(ReadOnlySpan<Vector3> points, float radius = 0)
        {
            fixed (Vector3* at = points.Plain()) return new(C.graze_convex3((float*)at, (nuint)points.Length, radius));
        }

        /// <summary>Shapes rigidly joined.</summary>
        public static Shape3 Compound(params Placed3[] parts)
        {
            using var scope = Scope.Open();
            return new(C.graze_compound(Placed3.PassAll(scope, Put.Given(parts, nameof(parts))), (nuint)parts.Length));
        }

        /// <summary>The box around the shape at a pose.</summary>
        public Aabb3 Bounds(in Pose3 pose = default)
        {
            using var scope = Scope.Open();
            GrazeAabb bounds;
            scope.Check(C.graze_shape_bounds(scope.Hold(this, "shape"), scope.Copy(pose.Raw), &bounds));
            return new Aabb3(bounds);
        }

        /// <summary>A compound's parts, in order, each in the compound's frame.</summary>
        public List<(Placed3 Part, Layer Layer, bool Trigger)> Parts()
        {
            using var scope = Scope.Open();
            var compound = scope.Hold(this, "shape");
            // Each part that C writes is a shape to free, so it begins with room for none.
            var list = default(Listing<GrazeCompoundPart>);
            while (!scope.Check(C.graze_parts_of(compound, list.Items, list.Capacity, &list.Count))) list.Grow(scope);
            var parts = new List<(Placed3, Layer, bool)>();
            foreach (var part in list.Span)
                parts.Add((new Placed3(new Shape3(part.shape), new Pose3(part.pose)), new Layer(part.layer), part.trigger != 0));
            return parts;
        }
    }

    /// <summary>A shape at a pose.</summary>
    public readonly unsafe struct Placed3
    {
        public Placed3(Shape3 shape, in Pose3 pose) => (Shape, Pose) = (shape, pose);
        public Placed3(Shape3 shape, Vector3 position = default, Quaternion rotation = default)
            : this(shape, new Pose3(position, rotation)) { }

        public Shape3 Shape { get; }
        public Pose3 Pose { get; }

        internal GrazePlaced Pass(Scope scope) =>
            new() { shape = scope.Hold(Shape, "shape"), position = Pose.Raw.position, rotation = Pose.Raw.rotation };

        internal static GrazePlaced* PassAll(Scope scope, ReadOnlySpan<Placed3> shapes)
        {
            var raw = scope.Reserve<GrazePlaced>(shapes.Length);
            for (var i = 0; i < shapes.Length; ++i) raw[i] = shapes.Plain()[i].Pass(scope);
            return raw;
        }
    }

    public static unsafe partial class Query
    {
        /// <summary>The piece of the shape that holds the point, surface included, or null.</summary>
        public static Piece? Contains(in Placed3 shape, Vector3 point)
        {
            using var scope = Scope.Open();
            byte inside;
            GrazePiece piece;
            scope.Check(C.graze_contains(scope.Copy(shape.Pass(scope)), Put.Vec(point), &inside, &piece));
            return inside != 0 ? new Piece(piece) : null;
        }

        /// <summary>A shape as lines, for any renderer.</summary>
        public static void Draw(in Placed3 shape, Action<Line3> sink, DrawOptions3? options = null)
        {
            using var scope = Scope.Open();
            scope.Check(C.graze_draw(scope.Copy(shape.Pass(scope)), DrawOptions3.Pass(scope, options, sink), Callbacks.Line, null));
        }
    }

    public sealed unsafe partial class DrawOptions3
    {
        internal static GrazeDrawOptions* Pass(Scope scope, DrawOptions3? options, Action<Line3> sink)
        {
            Put.Given(sink, nameof(sink));
            scope.Callback = new Action<GrazeLine>(line => sink(new Line3(line)));
            return options is null ? null : scope.Copy(options.Pass(scope));
        }
    }
}
