import type { BodyContact, OnBody } from "./answers.js";
import { type Body, BodyTable } from "./body.js";
import { characterStateBytes } from "./character.js";
import { passWorldDef, type WorldDef } from "./definitions.js";
import { GrazeError } from "./error.js";
import { LayerTable } from "./layer.js";
import type { Dimension } from "./math.js";
import type { Profiler } from "./profile.js";
import { listen } from "./wasm/callback.js";
import { asBoolean } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address, Status } from "./wasm/exports.js";
import { Topic } from "./wasm/glue.js";
import * as C from "./wasm/layout.js";
import { getF32, getText, getU32 } from "./wasm/memory.js";
import { Owned } from "./wasm/owned.js";
import { getContact, getUser } from "./wasm/readers.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check } from "./wasm/status.js";

type Reader<D extends Dimension, T> = (at: Address, dimension: D) => T;

/** Room for any one property of a body or a world. */
const propertyBytes = characterStateBytes;

/** @internal What a world and its views of the past share. */
export class WorldCore<D extends Dimension> {
  readonly dimension: D;
  readonly bodies = new BodyTable();
  readonly layers = new LayerTable();
  zones: Profiler | undefined;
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
      if (this.#allowContact ?? this.zones) this.ask("allowContact", (at, topic) => this.#hear(at, topic));
      return work(this.address);
    });
  }

  edit(call: (world: Address) => Status): void {
    this.change((world) => check(call(world)));
  }

  editBody(body: Body, call: (world: Address, body: bigint) => Status): void {
    this.edit((world) => call(world, this.bodies.handle(body)));
  }

  read<T>(call: (world: Address, out: Address) => Status, read: Reader<D, T>): T {
    return scoped(() => {
      const out = reserve(propertyBytes);
      check(call(this.address, out));
      return read(out, this.dimension);
    });
  }

  readBody<T>(call: (world: Address, body: bigint, out: Address) => Status, body: Body, read: Reader<D, T>): T {
    return this.read((world, out) => call(world, this.bodies.handle(body), out), read);
  }

  /** Has the game's code answer the engine until the present scope ends. */
  ask(name: string, callback: (subject: Address, topic: number) => boolean): void {
    const result = `the result of ${name}`;
    listen((subject, topic) => {
      ++this.#openCallbacks;
      try {
        return asBoolean(callback(subject, topic), result);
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

  #hear(subject: Address, topic: number): boolean {
    const allow = this.#allowContact;
    if (topic === Topic.subject) return allow ? allow(this.getContact(subject)) : true;
    (topic === Topic.zoneBegins ? this.zones?.beginZone : this.zones?.endZone)?.(getText(subject));
    return true;
  }

  #refuseInCallback(): void {
    if (this.#openCallbacks > 0) throw new GrazeError("value", "a world cannot be changed from its own callback");
  }
}
