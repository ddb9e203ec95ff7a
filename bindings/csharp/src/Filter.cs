using System;
using Graze.Native;

namespace Graze
{
    /// <summary>Which bodies a query may find, and when. The default is every solid body of the present.</summary>
    public struct Filter
    {
        private Layers leftOut;

        public Layers Layers { readonly get => ~leftOut; set => leftOut = ~value; }

        /// <summary>Whether triggers count too.</summary>
        public bool Triggers { get; set; }

        public Body Ignore { get; set; }
        public ReadOnlyMemory<Body> IgnoreMany { get; set; }

        /// <summary>Asked about candidates in no set order; false skips the body. It may not change the world.</summary>
        public Func<Body, bool>? Accept { get; set; }

        /// <summary>Asks the world as it was at a recorded tick, which may be fractional.</summary>
        public double? Tick { get; set; }

        /// <summary>Takes every hollow mesh, heightfield and chain to be one-sided.</summary>
        public bool SkipBackFaces { get; set; }

        /// <summary>A ray or a sweep goes on through what it starts in, to the next hit.</summary>
        public bool SkipInside { get; set; }

        internal readonly unsafe GrazeFilter* Pass(Scope scope)
        {
            var raw = scope.Reserve<GrazeFilter>(1);
            C.graze_filter_init(raw, (nuint)sizeof(GrazeFilter));
            raw->layers = Layers.Bits;
            raw->triggers = Put.Flag(Triggers);
            raw->skip_back_faces = Put.Flag(SkipBackFaces);
            raw->skip_inside = Put.Flag(SkipInside);
            raw->rewind = Put.Flag(Tick.HasValue);
            raw->tick = Tick ?? 0;

            var many = IgnoreMany.Length;
            var ignored = scope.Reserve<Body>(many + 1);
            IgnoreMany.Span.CopyTo(new Span<Body>(ignored, many));
            ignored[many] = Ignore;
            raw->ignore = (ulong*)ignored;
            raw->ignore_count = (nuint)(Ignore.IsNone ? many : many + 1);

            scope.Callback = Accept;
            raw->accept = Accept is null ? IntPtr.Zero : Callbacks.Accept;
            return raw;
        }
    }
}
