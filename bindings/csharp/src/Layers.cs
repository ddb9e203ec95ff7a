using System;
using Graze.Native;

namespace Graze
{
    /// <summary>One of a world's 64 layers, from <see cref="World.Layer"/>. The default is the one named "default".</summary>
    public readonly struct Layer : IEquatable<Layer>
    {
        internal Layer(uint index) => Index = index;

        /// <summary>As the layer of a part: that of its body.</summary>
        public static Layer OfBody => new(C.GRAZE_BODY_LAYER);

        public uint Index { get; }

        public static Layers operator |(Layer a, Layer b) => (Layers)a | b;
        public static Layers operator ~(Layer layer) => ~(Layers)layer;
        public static bool operator ==(Layer a, Layer b) => a.Index == b.Index;
        public static bool operator !=(Layer a, Layer b) => a.Index != b.Index;
        public bool Equals(Layer other) => this == other;
        public override bool Equals(object? obj) => obj is Layer other && this == other;
        public override int GetHashCode() => (int)Index;
    }

    /// <summary>A set of layers: <c>walls</c>, <c>walls | doors</c> or <c>~bullets</c>.</summary>
    public readonly struct Layers
    {
        public Layers(ulong bits) => Bits = bits;

        public static Layers All => new(C.GRAZE_ALL_LAYERS);

        /// <summary>Bit n is layer n.</summary>
        public ulong Bits { get; }

        public static implicit operator Layers(Layer layer) => new(layer == Layer.OfBody ? 0 : 1UL << (int)layer.Index);
        public static Layers operator |(Layers a, Layers b) => new(a.Bits | b.Bits);
        public static Layers operator &(Layers a, Layers b) => new(a.Bits & b.Bits);
        public static Layers operator ~(Layers layers) => new(~layers.Bits);
    }
}
