/** Why a call was refused. Later releases may add codes. */
export type ErrorCode =
  /** A value of the wrong type, or a list of the wrong length. */
  | "argument"
  /** 2D and 3D were mixed. */
  | "dimension"
  /** The shape cannot be made. */
  | "shape"
  /** The body has been removed, or is of another world. */
  | "body"
  /** A snapshot is cut, damaged, newer, or does not suit the world. */
  | "snapshot"
  /** A baked level is cut, damaged or newer. */
  | "level"
  /** The world, shape or checkpoint has been disposed. */
  | "disposed"
  /** An argument is too large for the engine's memory. */
  | "memory"
  /** Anything else: a NaN, a negative mass, a tick that is not recorded. */
  | "value";

/** What a refused call throws. The call has changed nothing. */
export class GrazeError extends Error {
  override readonly name = "GrazeError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
