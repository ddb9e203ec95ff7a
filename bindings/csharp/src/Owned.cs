using System;
using System.Runtime.InteropServices;
using Graze.Native;

namespace Graze
{
    /// <summary>An object of the engine's. <see cref="Dispose"/> frees it, or else the garbage collector does.</summary>
    public abstract class Owned : IDisposable
    {
        private protected Owned(IntPtr address, Action<IntPtr> destroy) => Handle = new EngineHandle(address, destroy);

        internal SafeHandle Handle { get; }

        /// <summary>Frees it as soon as no call is using it. Later calls throw.</summary>
        public void Dispose()
        {
            IsDisposed = true;
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        internal bool IsDisposed { get; private set; }

        private sealed class EngineHandle : SafeHandle
        {
            private readonly Action<IntPtr> destroy;

            public EngineHandle(IntPtr address, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
            {
                this.destroy = destroy;
                SetHandle(address);
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                destroy(handle);
                return true;
            }
        }
    }

    /// <summary>A world's state in memory. It is good for any number of restores, and may outlive its world.</summary>
    public sealed class Checkpoint : Owned
    {
        public Checkpoint() : base(C.graze_checkpoint_create(), C.graze_checkpoint_destroy) { }
    }
}
