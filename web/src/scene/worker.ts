// Plays one scene, away from the page, which stays alive however heavy the scene is.
import { messageOf } from "../ui/format.ts";
import { openScene, type SceneModule } from "./module.ts";
import { mostEvents, mostSteps, type Reply, type Request, type StepReport } from "./protocol.ts";

let scene: SceneModule | undefined;
let scouted = 0;
let events = 0;

const reply = (message: Reply) => postMessage(message);
const fail = (error: unknown) => reply({ kind: "error", message: messageOf(error) });

/** Scouts for so long, and goes on by itself after any seek that waits. */
function scout(module: SceneModule, milliseconds: number): StepReport[] {
  const last = Math.min(module.overview.steps, mostSteps);
  const deadline = performance.now() + milliseconds;
  const reports: StepReport[] = [];
  for (; scouted < last && performance.now() < deadline; ++scouted) {
    const report = module.scout();
    // One more than is listed tells the page that the list is cut.
    report.events = report.events.slice(0, Math.max(mostEvents + 1 - events, 0));
    events += report.events.length;
    reports.push(report);
  }
  if (scouted < last)
    new Promise((resume) => setTimeout(resume))
      .then(() => reply({ kind: "scouted", reports: scout(module, 15) }))
      .catch(fail);
  return reports;
}

async function serve(request: Request): Promise<void> {
  if (request.kind === "open") {
    scene = await openScene(request.source);
    // The first stretch is long, as the view is framed by where the bodies go in it.
    reply({ kind: "opened", overview: scene.overview, reports: scout(scene, 500) });
  } else if (scene) {
    reply({ kind: "frame", frame: scene.frameAt(request.step) });
  }
}

onmessage = ({ data }: MessageEvent<Request>) => void serve(data).catch(fail);
