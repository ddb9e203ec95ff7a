import type { Files } from "./protocol.ts";

export async function readFiles(list: File[]): Promise<Files> {
  return new Map(
    await Promise.all(list.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const)),
  );
}

/** The scene among files that were opened together is the one that no other names. A lone level is given a scene. */
export function findScene(files: Files): string {
  const texts = [...files].map(([name, bytes]) => ({ name, text: new TextDecoder().decode(bytes) }));
  const isNamed = (name: string) => texts.some((other) => other.name !== name && other.text.includes(`${name}"`));
  const unnamed = texts.filter(({ name }) => !isNamed(name));
  const isLevel = ({ name, text }: (typeof texts)[number]) =>
    /\.(graze|ldtk|tmx|tmj|world|obj|gltf|glb|stl|fbx)$/i.test(name) || /"tiledversion"|"type"\s*:\s*"map"/.test(text);

  const scene = unnamed.find((file) => /\.jsonc?$/i.test(file.name) && !isLevel(file));
  const level = unnamed.find(isLevel);
  if (scene || !level) return (scene ?? unnamed.at(0) ?? texts[0]).name;

  const name = `${level.name} as a scene`;
  files.set(name, new TextEncoder().encode(JSON.stringify({ level: level.name, steps: 0 })));
  return name;
}
