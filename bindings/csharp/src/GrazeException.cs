using System;

namespace Graze
{
    /// <summary>A refused call. It has changed nothing.</summary>
    public sealed class GrazeException : Exception
    {
        internal GrazeException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
