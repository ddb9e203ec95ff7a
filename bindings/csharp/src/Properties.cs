using System;
using System.Collections.Generic;
using System.Numerics;
using Graze.Native;

namespace Graze
{
    /// <summary>What the designer set. Each getter answers with the fallback if there is no property of that name and type.</summary>
    public sealed class Properties
    {
        private readonly Dictionary<string, object> values = new();

        internal unsafe Properties(Scope scope, IntPtr level, uint number)
        {
            var list = new Listing<GrazeProperty>(scope, 0);
            while (!scope.Check(C.graze_level_properties(level, number, list.Items, list.Capacity, &list.Count))) list.Grow(scope);
            foreach (var raw in list.Span)
            {
                values.TryAdd(Read.Text(raw.name), (PropertyKind)raw.kind switch
                {
                    PropertyKind.Flag => raw.flag != 0,
                    PropertyKind.Number => raw.number,
                    PropertyKind.Point => Read.Vec2(raw.point),
                    _ => Read.Text(raw.text),
                });
            }
        }

        /// <summary>Each is a bool, a double, a string or a Vector2.</summary>
        public IReadOnlyDictionary<string, object> All => values;

        public bool Flag(string name, bool fallback = false) => Get(name, fallback);
        public float Number(string name, float fallback = 0) => (float)Get<double>(name, fallback);
        public string Text(string name, string fallback = "") => Get(name, fallback);
        public Vector2 Point(string name, Vector2 fallback = default) => Get(name, fallback);

        private T Get<T>(string name, T fallback) => values.TryGetValue(name, out var value) && value is T found ? found : fallback;
    }
}
