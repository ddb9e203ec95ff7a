import { Decompress } from "fflate";
import { Decompress as Unzstd } from "fzstd";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";

const mostBytes = 256 << 20;
const sip = 4096;

interface Stream {
  push(bytes: Uint8Array, last: boolean): void;
}

/** Feeds the stream in sips, so that data which unpacks without end is stopped early. */
function drain(packed: Uint8Array, open: (take: (piece: Uint8Array) => void) => Stream): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = open((piece) => {
    if ((size += piece.length) > mostBytes) throw new Error(`they unpack to more than ${mostBytes >> 20} MiB`);
    pieces.push(piece.slice());
  });
  for (let at = 0; at < packed.length; at += sip) stream.push(packed.subarray(at, at + sip), at + sip >= packed.length);

  const whole = new Uint8Array(size);
  for (const piece of pieces.reverse()) whole.set(piece, (size -= piece.length));
  return whole;
}

export const inflate = (packed: Uint8Array) => drain(packed, (take) => new Decompress(take));
export const unzstd = (packed: Uint8Array) => drain(packed, (take) => new Unzstd(take));

export const unpackersReady = MeshoptDecoder.ready;

/** The form that player/host.hpp describes. */
export function unpackMeshopt(question: Uint8Array): Uint8Array {
  const end = question.indexOf("\n".charCodeAt(0));
  const [count, stride, mode, filter] = new TextDecoder().decode(question.subarray(0, end)).split(" ");
  const bytes = new Uint8Array(Number(count) * Number(stride));
  MeshoptDecoder.decodeGltfBuffer(bytes, Number(count), Number(stride), question.subarray(end + 1), mode, filter);
  return bytes;
}
