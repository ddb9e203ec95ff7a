using System.Linq;
using System.Numerics;
using static Graze.Tests.Check;

namespace Graze.Tests
{
    internal static class ShapeTests
    {
        public static void QueriesNeedNoWorld()
        {
            var (a, b) = (new Placed2(Shape2.Circle(2)), new Placed2(Shape2.Box(2, 2), new Vector2(5, 0)));
            That(Query.Contact(a, b)?.Distance == 2 && Query.Contact(a, b, 1) is null);
            That(Query.Contains(a, Vector2.UnitX) is not null && Query.Contains(a, new(3, 0)) is null);
            That(Query.Manifold(b, new(b.Shape, new Vector2(5, 1.9f))) is { Count: 2 } patch && Near(patch.Point(1).Distance, -0.1f));
            That(Shape2.Compound(a, b).Parts()[1].Part.Pose.Position == new Vector2(5, 0));
            That(Near(Rotations.Rotate(Rotations.AxisAngle(Vector3.UnitZ, 1.5707964f), Vector3.UnitX).Y, 1));
            That(new Pose3(Vector3.One).Rotation.IsIdentity && Engine.Version == typeof(World).Assembly.GetName().Version!.ToString(3));
        }

        public static void ShapesAreMadeFromSpans()
        {
            var corners = new Vector2[] { new(0, 0), new(1, 0), new(1, 1) };
            var grid = Shape2.Tiles(3, new ushort[] { 0, 1, 2 }, new(1, 2), new[] { default, new Tile { Outline = corners, Material = 4 } });
            That(grid.Grid() == (3, 1, new Vector2(1, 2)) && grid.TileAt(2, 0) == 2 && grid.Tile(2) is { Material: 4, Outline: { Length: 3 } });
            That(Shape2.Tiles(Enumerable.Repeat("#.", 2).ToArray(), Vector2.One).Kind == ShapeKind.Tiles);
            That(Shape2.Polygon(corners).Points().Count == 3 && Shape2.Chain(corners).Bounds().Max == Vector2.One);
            var down = new Ray3(new(1.5f, 5, 0.25f), -Vector3.UnitY);
            var field = Shape3.Heightfield(3, new float[6], Vector2.One, new uint[] { 7, 8 });
            var sheet = Shape3.Mesh(new Vector3[] { new(0, 0, 0), new(0, 0, 9), new(9, 0, 0) }, Enumerable.Range(0, 3).ToArray());
            That(Query.Raycast(down, new(field))?.Piece.Material == 8 && Query.Raycast(down, new(sheet))?.Distance == 5);
        }

        public static void ABakedLevelOpensWhole()
        {
            foreach (var version in Enumerable.Range(1, 2))
            {
                using var level = new Level3(Baked($"version{version}-3d.graze"));
                var set = level.Properties;
                That(set.Flag("dark") && set.Text("music") == "cave" && set.Point("wind").Y == -2 && set.Number("music", 5) == 5);
                var spawn = level.FindAll("Point").Single();
                That(level.Find("7") == spawn && spawn.Parent!.IsLayer && spawn.Points[1].Z == 6 && spawn.Properties.Number("lives") == 3);
                using var world = new World3(level.WorldDef());
                var crate = level.AddTo(world, new(100, 0, 0), "east ")[9];
                That(level.BodyOf(spawn, world, "east ") == crate && level.ObjectOf(crate, world, "east ") == spawn);
                That(world.Position(crate).X == 99 && world.Unit() == 16);
                That(new Level2(Baked($"version{version}-2d.graze")).MaterialNames[2] == "gravier concassé");
            }
        }
    }
}
