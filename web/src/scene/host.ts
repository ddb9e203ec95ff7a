// The imports that player/host.cpp declares.
import { messageOf } from "../ui/format.ts";
import type { Finder } from "./finder.ts";
import type { Source } from "./protocol.ts";
import { inflate, unpackMeshopt, unzstd } from "./unpack.ts";
import { xmlAsJson } from "./xml.ts";

const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

export function hostImports(
  memory: () => Uint8Array,
  { files, path, text }: Source,
  finder: Finder,
): WebAssembly.ModuleImports {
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

  const bytesOf = (wanted: string) => files.get(finder.find(wanted))?.bytes ?? new Uint8Array();

  return {
    scenePath: question(() => encode(path)),
    sceneText: question(() => (text === undefined ? bytesOf(path) : encode(text))),
    readFile: question((wanted) => bytesOf(decode(wanted))),
    fileNames: question((folder) => encode(finder.namesIn(decode(folder)).join("\n"))),
    parseXml: question((xml) => encode(xmlAsJson(decode(xml)))),
    inflate: question(inflate),
    unzstd: question(unzstd),
    unpackMeshopt: question(unpackMeshopt),
    take: (address: number) => memory().set(answer, address),
  };
}
