using System;
using System.IO;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Graze.Tests
{
    /// <summary>A failed check is printed and counted, and the test goes on.</summary>
    internal static class Check
    {
        public static string Root { get; set; } = "";
        public static int Failures { get; private set; }

        public static void That(bool holds, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0)
        {
            if (holds) return;
            ++Failures;
            Console.WriteLine($"{test} failed at line {line}");
        }

        public static void Throws<T>(string words, Action mistake, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0)
            where T : Exception
        {
            try
            {
                mistake();
                That(false, $"{test}, where nothing was thrown,", line);
            }
            catch (T thrown)
            {
                That(thrown.Message.Contains(words), $"{test}, with \"{thrown.Message}\",", line);
            }
        }

        public static bool Near(float value, float wanted, float tolerance = 1e-4f) => Math.Abs(value - wanted) <= tolerance;
        public static byte[] Baked(string name) => File.ReadAllBytes(Path.Combine(Root, "tests/level/baked", name));
        public static Ray3 Down(float x = 0) => new(new(x, 10, 0), -Vector3.UnitY);

        /// <summary>With gravity, and a floor whose top is at y = 0.</summary>
        public static World3 WithFloor(Func<Contact3, bool>? allow = null)
        {
            var world = new World3(new() { Gravity = new(0, -10, 0), AllowContact = allow });
            world.Add(new() { Shape = Shape3.Box(100, 1, 100), Position = new(0, -0.5f, 0), Name = "floor" });
            return world;
        }

        public static Body Drop(this World3 world, float x, float y) =>
            world.Add(new() { Shape = Shape3.Sphere(0.5f), Position = new(x, y, 0), Motion = Motion.Dynamic });

        public static void Run(this World3 world, int steps)
        {
            while (steps-- > 0) world.Step(1 / 60f);
        }
    }
}
