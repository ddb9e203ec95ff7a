using System;
using System.Numerics;
using Graze.Native;

namespace Graze
{
    /// <summary>Any number of bodies and worlds may share a shape, and keep it when it is disposed.</summary>
    public abstract unsafe class Shape : Owned
    {
        private protected Shape(IntPtr address) : base(address, C.graze_shape_destroy)
        {
            Kind = (ShapeKind)C.graze_shape_kind(address);
            Dimension = C.graze_shape_dimension(address);
            var cause = Kind == ShapeKind.Invalid ? Read.Text(C.graze_shape_error(address)) : null;
            GC.KeepAlive(Handle);
            if (cause is not null) throw new GrazeException(Status.ErrorShape, cause);
        }

        public ShapeKind Kind { get; }
        public int Dimension { get; }

        private protected static uint* Materials(Scope scope, ReadOnlySpan<uint> materials, long count)
        {
            if (materials.IsEmpty) return null;
            Put.SameLength(materials.Length, checked((int)count), nameof(materials));
            return scope.CopyAll(materials);
        }
    }

    /// <summary>A kind of tile. The default is a full cell.</summary>
    public struct Tile
    {
        /// <summary>Convex, with the cell running from (0, 0) to (1, 1).</summary>
        public ReadOnlyMemory<Vector2> Outline { get; set; }

        /// <summary>In a world, solid only from above.</summary>
        public bool OneWay { get; set; }

        public uint Material { get; set; }
    }

    public sealed unsafe partial class Shape2
    {
        /// <summary>A solid polygon, concave or not, in either winding.</summary>
        public static Shape2 Polygon(ReadOnlySpan<Vector2> points)
        {
            fixed (Vector2* at = points.Plain()) return new(C.graze_polygon((float*)at, (nuint)points.Length));
        }

        /// <summary>Two-sided segments from each point to the next, with a material for each.</summary>
        public static Shape2 Chain(ReadOnlySpan<Vector2> points, bool loop = false, ReadOnlySpan<uint> materials = default)
        {
            using var scope = Scope.Open();
            var ids = Materials(scope, materials, loop ? points.Length : points.Length - 1);
            fixed (Vector2* at = points.Plain()) return new(C.graze_chain((float*)at, (nuint)points.Length, Put.Flag(loop), ids));
        }

        /// <summary>
        /// <c>cells[row * columns + column]</c> is 0 for an empty cell and k for <c>kinds[k - 1]</c>. With no kinds, 1 is a
        /// full cell.
        /// </summary>
        public static Shape2 Tiles(int columns, ReadOnlySpan<ushort> cells, Vector2 cellSize, ReadOnlySpan<Tile> kinds = default)
        {
            using var scope = Scope.Open();
            var raw = scope.Reserve<GrazeTile>(kinds.Length);
            for (var i = 0; i < kinds.Length; ++i)
            {
                var kind = kinds.Plain()[i];
                raw[i] = new GrazeTile { material = kind.Material, one_way = Put.Flag(kind.OneWay) };
                raw[i].outline = (float*)scope.CopyAll(kind.Outline.Span);
                raw[i].point_count = (uint)kind.Outline.Length;
            }
            fixed (ushort* at = cells.Plain())
                return new(C.graze_tiles(columns, at, (nuint)cells.Length, Put.Vec(cellSize), raw, (nuint)kinds.Length));
        }

        /// <summary>A grid drawn as text, top row first: # is full, / and \ are slopes, - is one-way and . is empty.</summary>
        public static Shape2 Tiles(ReadOnlySpan<string> rows, Vector2 cellSize, bool yDown = false)
        {
            using var scope = Scope.Open();
            var texts = (byte**)scope.Reserve<IntPtr>(rows.Length);
            for (var i = 0; i < rows.Length; ++i) texts[i] = scope.Text(rows.Plain()[i], nameof(rows));
            return new(C.graze_tiles_from_text(texts, (nuint)rows.Length, Put.Vec(cellSize), Put.Flag(yDown)));
        }

        /// <summary>One of a tile map's kinds of tile, counted from 1.</summary>
        public Tile Tile(ushort kind)
        {
            using var scope = Scope.Open();
            var tiles = scope.Hold(this, "shape");
            var list = new Listing<GrazeVec>(scope, 0);
            byte oneWay;
            uint material;
            while (!scope.Check(C.graze_tile_of(tiles, kind, &oneWay, &material, list.Items, list.Capacity, &list.Count)))
                list.Grow(scope);
            return new Tile { Outline = Array.ConvertAll(list.Span.ToArray(), Read.Vec2), OneWay = oneWay != 0, Material = material };
        }
    }

    public sealed unsafe partial class Shape3
    {
        /// <summary>Two-sided triangles, of three indices each, with a material for each. A solid mesh must be closed.</summary>
        public static Shape3 Mesh(
            ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices, bool solid = false, ReadOnlySpan<uint> materials = default)
        {
            if (indices.Length % 3 != 0) throw new ArgumentException("They must come in threes.", nameof(indices));
            using var scope = Scope.Open();
            var triangles = indices.Length / 3;
            var ids = Materials(scope, materials, triangles);
            fixed (Vector3* points = vertices.Plain())
            fixed (int* corners = indices.Plain())
                return new(C.graze_mesh((float*)points, (nuint)vertices.Length, (uint*)corners, (nuint)triangles, Put.Flag(solid), ids));
        }

        /// <summary><c>heights[row * pointsPerRow + column]</c>, with x along a row, and a material for each cell.</summary>
        public static Shape3 Heightfield(
            int pointsPerRow, ReadOnlySpan<float> heights, Vector2 cellSize, ReadOnlySpan<uint> materials = default)
        {
            using var scope = Scope.Open();
            var ids = Materials(scope, materials, (heights.Length / Math.Max(pointsPerRow, 1) - 1L) * (pointsPerRow - 1L));
            fixed (float* at = heights.Plain())
                return new(C.graze_heightfield(pointsPerRow, at, (nuint)heights.Length, Put.Vec(cellSize), ids));
        }
    }
}
