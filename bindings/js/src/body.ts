import { GrazeError } from "./error.js";
import { asArray, refuse } from "./wasm/checks.js";
import type { Address } from "./wasm/exports.js";
import { getU32, getU64, heap } from "./wasm/memory.js";
import { reserve } from "./wasm/scope.js";

/** What names a body in every copy of its world: one that was loaded or restored from it, or that runs natively. */
export interface BodyId {
  /** Small, and reused after a removal: good for indexing your own arrays. */
  readonly index: number;
  readonly generation: number;
}

/**
 * A handle to a body, which goes stale when the body is removed. A world gives the same object for the same body every
 * time, so compare with `===`, or use it as the key of a Map.
 */
export class Body implements BodyId {
  readonly index: number;
  readonly generation: number;
  readonly #handle: bigint;
  // Not the world itself, which a body that is kept should not keep alive.
  readonly #owner: symbol;

  /** @internal */
  constructor(owner: symbol, at: Address) {
    this.index = getU32(at);
    this.generation = getU32(at + 4);
    this.#handle = getU64(at);
    this.#owner = owner;
  }

  /** @internal */
  static belongs(body: unknown, owner: symbol): boolean {
    if (!(body instanceof Body)) refuse("a body", "what World.add returned", body);
    return body.#owner === owner;
  }

  /** @internal */
  static handle(body: Body): bigint {
    return body.#handle;
  }
}

const keyOf = (index: number, generation: number) => `${index}:${generation}`;

/** @internal One world's Body objects. */
export class BodyTable {
  readonly #owner = Symbol();
  readonly #latest: (Body | undefined)[] = [];
  // Beside the objects, so that a look-up need not fetch one.
  readonly #generations: number[] = [];
  // An exit, a rewound query or a restore can bring back a body whose slot has been reused.
  readonly #displaced = new Map<string, WeakRef<Body>>();
  #pruneAt = 1024;

  has(body: Body): boolean {
    return Body.belongs(body, this.#owner);
  }

  handle(body: Body): bigint {
    this.#requireOwn(body);
    return Body.handle(body);
  }

  pass(bodies: readonly Body[]): Address {
    const at = reserve(8 * asArray(bodies, "bodies").length);
    const { u32 } = heap;
    for (let i = 0; i < bodies.length; ++i) {
      const body = bodies[i];
      this.#requireOwn(body);
      u32[(at >> 2) + 2 * i] = body.index;
      u32[(at >> 2) + 2 * i + 1] = body.generation;
    }
    return at;
  }

  get(at: Address): Body {
    const index = getU32(at);
    const isLatest = index < this.#generations.length && this.#generations[index] === getU32(at + 4);
    return (isLatest ? this.#latest[index] : undefined) ?? this.#replace(index, at);
  }

  getOrNull(at: Address): Body | null {
    return getU32(at + 4) === 0 ? null : this.get(at);
  }

  clear(): void {
    this.#latest.length = this.#generations.length = 0;
    this.#displaced.clear();
  }

  #requireOwn(body: Body): void {
    if (!this.has(body)) throw new GrazeError("body", "the body is of another world");
  }

  #replace(index: number, at: Address): Body {
    while (this.#latest.length <= index) {
      this.#latest.push(undefined);
      this.#generations.push(0);
    }
    const previous = this.#latest[index];
    const known = previous && this.#displaced.get(keyOf(index, getU32(at + 4)))?.deref();
    if (previous) this.#displace(previous);
    const body = known ?? new Body(this.#owner, at);
    this.#generations[index] = body.generation;
    return (this.#latest[index] = body);
  }

  #displace(body: Body): void {
    this.#displaced.set(keyOf(body.index, body.generation), new WeakRef(body));
    if (this.#displaced.size < this.#pruneAt) return;
    for (const [key, kept] of this.#displaced) if (!kept.deref()) this.#displaced.delete(key);
    this.#pruneAt = 1024 + 2 * this.#displaced.size;
  }
}
