using System;
using Graze.Native;

namespace Graze
{
    /// <summary>The library as a whole.</summary>
    public static unsafe partial class Engine
    {
        /// <summary>As "major.minor.patch".</summary>
        public static string Version => Read.Text(C.graze_version());

        /// <summary>The SIMD instructions in use. All of them give the same bits.</summary>
        public static string InstructionSet => Read.Text(C.graze_instruction_set());

        /// <summary>2 or 3, or 0 if the bytes are not a whole snapshot that this release can read.</summary>
        public static int SnapshotDimension(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* bytes = snapshot.Plain()) return C.graze_snapshot_dimension(bytes, (nuint)snapshot.Length);
        }
    }
}
