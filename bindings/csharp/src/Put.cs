using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Graze.Native;

namespace Graze
{
    /// <summary>C#'s values as C's.</summary>
    internal static class Put
    {
        public static T Given<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        public static void SameLength(int length, int wanted, string name)
        {
            if (length != wanted) throw new ArgumentException($"Its length must be {wanted}, not {length}.", name);
        }

        /// <summary>Debian's Mono cannot index or pin a ReadOnlySpan from code that another compiler built.</summary>
        public static Span<T> Plain<T>(this ReadOnlySpan<T> span) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;
        public static nuint Size(long value) => checked((nuint)value);
        public static float Limit(float distance) => Math.Min(distance, C.GRAZE_UNLIMITED);

        /// <summary>Null is the default. The number that C takes for that is refused, as any negative one is.</summary>
        public static float Amount(float? value) => value == C.GRAZE_DEFAULT ? 2 * C.GRAZE_DEFAULT : value ?? C.GRAZE_DEFAULT;

        public static GrazeVec Vec(Vector2 v) => new() { x = v.X, y = v.Y };
        public static GrazeVec Vec(Vector3 v) => new() { x = v.X, y = v.Y, z = v.Z };
        public static GrazeVec Turn(float turn) => new() { z = turn };
        public static GrazeVec Turn(Vector3 turn) => Vec(turn);
        public static GrazeQuat Quat(Quaternion q) => new() { x = q.X, y = q.Y, z = q.Z, w = q.W };
        public static GrazeRotation Rotation(float angle) => new() { angle = angle };
        public static GrazeRotation Rotation(Quaternion q) => new() { quat = Quat(q) };
    }
}
