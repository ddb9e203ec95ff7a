using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Graze.Native;

namespace Graze
{
    /// <summary>C's values as C#'s.</summary>
    internal static unsafe class Read
    {
        public static float? Amount(float raw) => raw == C.GRAZE_DEFAULT ? null : raw;
        public static Vector2 Vec2(GrazeVec v) => new(v.x, v.y);
        public static Vector3 Vec3(GrazeVec v) => new(v.x, v.y, v.z);
        public static float Turn2(GrazeVec turn) => turn.z;
        public static Vector3 Turn3(GrazeVec turn) => Vec3(turn);
        public static float Rotation2(GrazeRotation rotation) => rotation.angle;
        public static Quaternion Rotation3(GrazeRotation rotation) => Quat(rotation.quat);

        /// <summary>In C, all zeros is no rotation.</summary>
        public static Quaternion Quat(GrazeQuat q) =>
            (q.x, q.y, q.z, q.w) == (0, 0, 0, 0) ? Quaternion.Identity : new Quaternion(q.x, q.y, q.z, q.w);

        public static string Text(byte* start) => Marshal.PtrToStringUTF8((IntPtr)start);
        public static string Text(byte* start, nuint length) => length == 0 ? "" : Encoding.UTF8.GetString(start, (int)length);
        public static string Text(GrazeText text) => Text(text.data, text.length);

        /// <summary>The message begins with the name of the C function, which becomes that of the method.</summary>
        public static GrazeException Refusal(Status status)
        {
            var parts = Text(C.graze_error()).Split(':', 2);
            var call = Regex.Replace(parts[0], "(?:^graze(?:_world)?)?_(.)", next => next.Groups[1].Value.ToUpperInvariant());
            return new GrazeException(status, $"{call}:{parts[1]}");
        }
    }
}
