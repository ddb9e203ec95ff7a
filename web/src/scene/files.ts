// Reads files, and tells what each is and which others it names. That only picks the scene and words a complaint:
// what a file means is for the engine's readers to say.
import type { Dropped } from "./dropped.ts";
import type { Files, OpenedFile } from "./protocol.ts";

const binaryLevel = /\.(graze|glb|obj|stl|fbx)$/i;
const textLevel = /\.(tmx|tmj|world|ldtk|ldtkl|gltf)$/i;
const binaryPart = /\.(bin|glbin|glbuf)$/i;
const textPart = /\.(tsx|tsj|tx|tj|tiled-project)$/i;
const toldByContent = /\.(jsonc?|xml)$/i;
const isData = (path: string) =>
  [binaryLevel, textLevel, binaryPart, textPart, toldByContent].some((ending) => ending.test(path));

/** It heeds a byte-order mark, which `File.text` does not. */
function textOf(file: File): Promise<string> {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result as string);
    reader.onerror = () => fail(new Error(`${file.name}: ${reader.error?.message}`));
    reader.readAsText(file);
  });
}

function kindOf(path: string, text: string): OpenedFile["kind"] {
  const has = (key: string) => new RegExp(`"(${key})"\\s*:`).test(text);
  if (binaryLevel.test(path) || textLevel.test(path)) return "level";
  if (binaryPart.test(path) || textPart.test(path) || /<(tileset|template|objecttypes)\b/.test(text))
    return /<map\s/.test(text) ? "level" : "part";
  if (/<map\s/.test(text) || has("jsonVersion|layerInstances") || (has("tileheight") && has("layers"))) return "level";
  if (has("tileheight|object")) return "part";
  return /"(bodies|script)"\s*:\s*\[|"level"\s*:\s*["{]/.test(text) && toldByContent.test(path) ? "scene" : "other";
}

function namesIn(text: string): string[] {
  const inXml = [...text.matchAll(/\b(?:source|template)="([^"]{1,999})"/g)].map(
    ([, name]) => new DOMParser().parseFromString(name, "text/html").body.textContent,
  );
  const keys = /"(file|level|project|source|template|fileName|externalRelPath|uri)"\s*:\s*("[^"]{1,999}")/g;
  const inJson = [...text.matchAll(keys)].flatMap(([, key, quoted]) => {
    try {
      const name = JSON.parse(quoted) as string;
      return key === "uri" ? decodeURIComponent(name) : name;
    } catch {
      return []; // its reader will say what is wrong with it
    }
  });
  return [...new Set([...inXml, ...inJson])].filter(isData);
}

let batches = 0;

async function read({ path, file }: Dropped, batch: number): Promise<OpenedFile> {
  const isText = file.size < 1 << 28 && !binaryLevel.test(path) && !binaryPart.test(path);
  const text = isText ? await textOf(file) : "";
  const kind = kindOf(path, text);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    bytes,
    kind,
    names: namesIn(text),
    hasPatterns: /\.world$/i.test(path) && text.includes('"regexp"'),
    batch,
    text: kind === "scene" ? text : undefined,
  };
}

/** Of a folder it leaves out the pictures, the sounds and whatever else no level names. */
export async function readFiles(dropped: Dropped[]): Promise<Files> {
  const files: Files = new Map();
  const batch = ++batches;
  for (const each of dropped) {
    const path = each.path.normalize();
    if (files.has(path)) throw new Error(`two of them are called ${path}. Open the folder that holds both`);
    if (isData(path) || !path.includes("/")) files.set(path, await read(each, batch));
  }
  return files;
}
