import type { BodyContact, OnBody } from "./answers.js";
import { BodyTable } from "./body.js";
import { passWorldDef, type WorldDef } from "./definitions.js";
import { GrazeError } from "./error.js";
import { LayerTable } from "./layer.js";
import type { Dimension } from "./math.js";
import { listen } from "./wasm/callback.js";
import { asBoolean } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address, Status } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getF32, getU32 } from "./wasm/memory.js";
import { Owned } from "./wasm/owned.js";
import { getContact, getUser } from "./wasm/readers.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check } from "./wasm/status.js";

/** @internal What a world and its views of the past share. */
export class WorldCore<D extends Dimension> {
  readonly dimension: D;
  readonly bodies = new BodyTable();
  readonly layers = new LayerTable();
  readonly #world: Owned;
  readonly #allowContact: WorldDef<D>["allowContact"];
  #openCallbacks = 0;

  constructor(dimension: D, def: WorldDef<D>) {
    const address = scoped(() => {
      const out = reserve(4);
      check(wasm.graze_world_create(passWorldDef(def, dimension), out), `World${dimension}`);
      return getU32(out);
    });
    this.dimension = dimension;
    this.#world = new Owned("world", address, wasm.graze_world_destroy);
    this.#allowContact = def.allowContact;
  }

  get address(): Address {
    return this.#world.address;
  }

  /** Runs a call that changes the world, in a scope of its own. */
  change<T>(work: (world: Address) => T): T {
    this.#refuseInCallback();
    return scoped(() => {
      const allow = this.#allowContact;
      if (allow) this.ask("allowContact", (at) => allow(this.getContact(at)));
      return work(this.address);
    });
  }

  edit(call: (world: Address) => Status): void {
    this.change((world) => check(call(world)));
  }

  /** Has the game's code answer the engine until the present scope ends. */
  ask(name: string, callback: (subject: Address) => boolean): void {
    const result = `the result of ${name}`;
    listen((subject) => {
      ++this.#openCallbacks;
      try {
        return asBoolean(callback(subject), result);
      } finally {
        --this.#openCallbacks;
      }
    });
  }

  getContact(at: Address): BodyContact<D> {
    const contact = getContact(at, this.dimension) as BodyContact<D>;
    contact.a = this.bodies.get(at + C.Contact.a);
    contact.b = this.bodies.get(at + C.Contact.b);
    contact.impulse = getF32(at + C.Contact.impulse);
    return contact;
  }

  /** Every answer about one body begins as a ray's does. */
  onBody<T>(at: Address, read: (at: Address, dimension: D) => T): OnBody<T> {
    const answer = read(at, this.dimension) as OnBody<T>;
    answer.body = this.bodies.get(at + C.RayHit.body);
    answer.user = getUser(at + C.RayHit.user);
    return answer;
  }

  dispose(): void {
    this.#refuseInCallback();
    this.#world.dispose();
    this.bodies.clear();
  }

  #refuseInCallback(): void {
    if (this.#openCallbacks > 0) throw new GrazeError("value", "a world cannot be changed from its own callback");
  }
}
