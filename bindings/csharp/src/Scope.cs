using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using Graze.Native;

namespace Graze
{
    /// <summary>
    /// What one call into the engine needs: memory that stays put, its handles kept alive, and its callbacks. Each thread
    /// reuses a stack of these, since a callback may call the engine again, so a call makes no garbage.
    /// </summary>
    internal sealed unsafe class Scope : IDisposable
    {
        private const int BlockBytes = 1 << 15;

        [ThreadStatic] private static Scope? current;

        private readonly Scope? outer;
        private readonly List<SafeHandle> held = new();
        private readonly List<IntPtr> largeBlocks = new();
        private readonly IntPtr block = Marshal.AllocHGlobal(BlockBytes);
        private Scope? inner;
        private int used;

        private Scope(Scope? outer) => this.outer = outer;

        ~Scope() => Marshal.FreeHGlobal(block);

        /// <summary>The engine calls back on the thread that called it, so this is the scope of that call.</summary>
        public static Scope Innermost => current!;

        public World? World { get; private set; }
        public Delegate? Callback { get; set; }

        /// <summary>An exception must not pass through the engine, so one from a callback waits here.</summary>
        public Exception? Thrown { get; set; }

        public static Scope Open()
        {
            var around = current ??= new Scope(null);
            return current = around.inner ??= new Scope(around);
        }

        [SuppressMessage("Usage", "CA1816", Justification = "The block is kept for the next call; the finalizer frees it.")]
        public void Dispose()
        {
            foreach (var handle in held) handle.DangerousRelease();
            foreach (var large in largeBlocks) Marshal.FreeHGlobal(large);
            held.Clear();
            largeBlocks.Clear();
            (World, Callback, Thrown, used, current) = (null, null, null, 0, outer);
        }

        public IntPtr Enter(World world) => Hold(World = world, nameof(world));

        public IntPtr Hold(Owned? owned, string name)
        {
            if (Put.Given(owned, name).IsDisposed) throw new ObjectDisposedException(name);
            var added = false;
            owned!.Handle.DangerousAddRef(ref added);
            held.Add(owned.Handle);
            return owned.Handle.DangerousGetHandle();
        }

        /// <summary>The memory is not zeroed.</summary>
        public T* Reserve<T>(int count) where T : unmanaged
        {
            var bytes = ((long)count * sizeof(T) + 7) & ~7;
            if (bytes > BlockBytes - used)
            {
                largeBlocks.Add(Marshal.AllocHGlobal((IntPtr)bytes));
                return (T*)largeBlocks[^1];
            }
            used += (int)bytes;
            return (T*)(block + used - (int)bytes);
        }

        public T* Copy<T>(in T value) where T : unmanaged
        {
            var at = Reserve<T>(1);
            *at = value;
            return at;
        }

        public T* CopyAll<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            var at = Reserve<T>(values.Length);
            values.CopyTo(new Span<T>(at, values.Length));
            return at;
        }

        public byte* Text(string? text, string name)
        {
            if (Put.Given(text, name).Contains('\0')) throw new ArgumentException("It has a null character.", name);
            var length = Encoding.UTF8.GetByteCount(text);
            var at = Reserve<byte>(length + 1);
            at[Encoding.UTF8.GetBytes(text, new Span<byte>(at, length))] = 0;
            return at;
        }

        /// <summary>Throws if the call was refused, and otherwise says whether it has a whole answer.</summary>
        public bool Check(int status)
        {
            if (Thrown is not null) ExceptionDispatchInfo.Throw(Thrown);
            if (status < 0) throw Read.Refusal((Status)status);
            return status == C.GRAZE_OK;
        }
    }

    /// <summary>Room for a list that C fills.</summary>
    internal unsafe struct Listing<T> where T : unmanaged
    {
        public T* Items;
        public nuint Capacity, Count;

        public Listing(Scope scope, int expected)
        {
            Count = 0;
            Capacity = (nuint)Math.Max(expected, 64);
            Items = scope.Reserve<T>((int)Capacity);
        }

        public readonly Span<T> Span => new(Items, (int)Count);

        public void Grow(Scope scope) => this = new Listing<T>(scope, checked((int)Count));
    }
}
