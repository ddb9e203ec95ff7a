using System;

namespace Graze
{
    /// <summary>A handle to a body, which goes stale when the body is removed. The default is no body.</summary>
    public readonly struct Body : IEquatable<Body>
    {
        /// <summary>The body of a number that came over the network, or from the world of a snapshot.</summary>
        public Body(ulong handle) => Handle = handle;

        /// <summary>It names the body in every copy of its world, in any language.</summary>
        public ulong Handle { get; }

        /// <summary>Small, and reused after a removal: good for indexing your own arrays.</summary>
        public int Index => (int)Handle;

        public bool IsNone => Handle == 0;

        public static bool operator ==(Body a, Body b) => a.Handle == b.Handle;
        public static bool operator !=(Body a, Body b) => a.Handle != b.Handle;
        public bool Equals(Body other) => this == other;
        public override bool Equals(object? obj) => obj is Body other && this == other;
        public override int GetHashCode() => Handle.GetHashCode();
        public override string ToString() => IsNone ? "no body" : $"body {Index}:{Handle >> 32}";
    }
}
