using System;
using System.Runtime.InteropServices;
using Graze.Native;

namespace Graze
{
    /// <summary>What the engine calls. They are static, as ahead-of-time compilers require.</summary>
    internal static unsafe class Callbacks
    {
        // These keep the pointers below valid.
        private static readonly GrazeAccept AcceptThunk = OnAccept;
        private static readonly GrazeAllowContact AllowThunk = OnAllowContact;
        private static readonly GrazeLineSink LineThunk = OnLine;
        private static readonly GrazeZone BeginThunk = OnBeginZone, EndThunk = OnEndZone;

        public static readonly IntPtr Accept = Marshal.GetFunctionPointerForDelegate(AcceptThunk);
        public static readonly IntPtr AllowContact = Marshal.GetFunctionPointerForDelegate(AllowThunk);
        public static readonly IntPtr Line = Marshal.GetFunctionPointerForDelegate(LineThunk);
        public static readonly IntPtr BeginZone = Marshal.GetFunctionPointerForDelegate(BeginThunk);
        public static readonly IntPtr EndZone = Marshal.GetFunctionPointerForDelegate(EndThunk);

        private static byte Guarded<T>(T subject, Func<Scope, T, bool> ask)
        {
            var scope = Scope.Innermost;
            try
            {
                return Put.Flag(scope.Thrown is not null || ask(scope, subject));
            }
            catch (Exception thrown)
            {
                scope.Thrown = thrown;
                return 1;
            }
        }

        [MonoPInvokeCallback(typeof(GrazeAccept))]
        private static byte OnAccept(ulong body, void* context) =>
            Guarded(new Body(body), static (scope, asked) => ((Func<Body, bool>)scope.Callback!)(asked));

        [MonoPInvokeCallback(typeof(GrazeAllowContact))]
        private static byte OnAllowContact(GrazeContact* contact, void* context) =>
            Guarded(*contact, static (scope, asked) => scope.World!.Allows(asked));

        [MonoPInvokeCallback(typeof(GrazeLineSink))]
        private static void OnLine(GrazeLine* line, void* context) => Guarded(*line, static (scope, drawn) =>
        {
            ((Action<GrazeLine>)scope.Callback!)(drawn);
            return true;
        });

        [MonoPInvokeCallback(typeof(GrazeZone))]
        private static void OnBeginZone(byte* name, void* context) =>
            Guarded((IntPtr)name, static (scope, stage) => scope.World!.TellZone(stage, true));

        [MonoPInvokeCallback(typeof(GrazeZone))]
        private static void OnEndZone(byte* name, void* context) =>
            Guarded((IntPtr)name, static (scope, stage) => scope.World!.TellZone(stage, false));

        /// <summary>Unity's IL2CPP looks for an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
