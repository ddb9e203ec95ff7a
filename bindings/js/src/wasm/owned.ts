import { GrazeError } from "../error.js";
import type { Address } from "./exports.js";

const forgotten = new FinalizationRegistry<() => void>((free) => free());

/** An object of the engine's, freed by `dispose` or else by the garbage collector. */
export class Owned {
  #address: Address;
  readonly #name: string;
  readonly #destroy: (address: Address) => void;

  constructor(name: string, address: Address, destroy: (address: Address) => void) {
    this.#name = name;
    this.#address = address;
    this.#destroy = destroy;
    // A closure made here could keep `this` alive.
    forgotten.register(this, destroy.bind(undefined, address), this);
  }

  get address(): Address {
    if (this.#address === 0) throw new GrazeError("disposed", `the ${this.#name} has been disposed`);
    return this.#address;
  }

  dispose(): void {
    if (this.#address === 0) return;
    forgotten.unregister(this);
    this.#destroy(this.#address);
    this.#address = 0;
  }
}
