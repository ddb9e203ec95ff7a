import type { Body } from "./body.js";
import { GrazeError } from "./error.js";
import type { Dimension } from "./math.js";
import type { Placed } from "./placed.js";
import { Shape } from "./shape.js";
import { asNumber } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import * as C from "./wasm/layout.js";
import { getU32 } from "./wasm/memory.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check } from "./wasm/status.js";
import { getPose } from "./wasm/values.js";
import type { WorldCore } from "./world-core.js";
import { WorldView } from "./world-view.js";

/** The ticks that `World.at` accepts, both included. */
export interface TickRange {
  oldest: number;
  newest: number;
}

/**
 * What `World.at` gives: the recorded layers as they were at a tick, and the other layers as they are now. It refuses
 * every query once its tick has left the history.
 */
export class PastWorld<D extends Dimension> extends WorldView<D> {
  readonly #core: WorldCore<D>;
  readonly #tick: number;

  /** @internal */
  constructor(core: WorldCore<D>, tick: number) {
    super(core, asNumber(tick, "tick"));
    this.#core = core;
    this.#tick = tick;
    check(wasm.graze_world_placed_at(core.address, tick, 0n, 0, 0), "at");
  }

  /** Whether its queries can find the body, which may since have been removed. */
  contains(body: Body): boolean {
    const { address, bodies } = this.#core;
    return (
      bodies.has(body) && check(wasm.graze_world_placed_at(address, this.#tick, bodies.handle(body), 0, 0), "contains")
    );
  }

  /** The body's shape and pose as its queries see them. */
  placed(body: Body): Placed<D> {
    const { address, bodies } = this.#core;
    return scoped(() => {
      const pose = reserve(C.Pose.bytes);
      const shape = reserve(4);
      if (!check(wasm.graze_world_placed_at(address, this.#tick, bodies.handle(body), pose, shape), "placed"))
        throw new GrazeError("body", "placed: the body is not there at that tick");
      return { shape: Shape.adopt<D>(getU32(shape)), ...getPose(pose, this.dimension) };
    });
  }
}
