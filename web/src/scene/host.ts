// The imports that player/host.cpp declares.
import { messageOf } from "../ui/format.ts";
import type { Files } from "./protocol.ts";
import { inflate, unpackMeshopt, unzstd } from "./unpack.ts";
import { xmlAsJson } from "./xml.ts";

const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

export function hostImports(memory: () => Uint8Array, scene: string, files: Files): WebAssembly.ModuleImports {
  let answer: Uint8Array = new Uint8Array();
  const question = (reply: (about: Uint8Array) => Uint8Array) => (address: number, size: number) => {
    try {
      answer = reply(memory().subarray(address, address + size));
      return answer.length;
    } catch (error) {
      answer = encode(messageOf(error));
      return ~answer.length;
    }
  };

  // A browser gives files without their folders.
  const readFile = (path: string) => {
    const bytes = files.get(path.slice(path.lastIndexOf("/") + 1));
    if (!bytes) throw new Error("open it together with the scene");
    return bytes;
  };

  return {
    sceneName: question(() => encode(scene)),
    readFile: question((path) => readFile(decode(path))),
    fileNames: question(() => encode([...files.keys()].join("\n"))),
    parseXml: question((text) => encode(xmlAsJson(decode(text)))),
    inflate: question(inflate),
    unzstd: question(unzstd),
    unpackMeshopt: question(unpackMeshopt),
    take: (address: number) => memory().set(answer, address),
  };
}
