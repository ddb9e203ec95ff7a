import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";

// Each level of elements is two levels of JSON, and the module reads JSON 128 deep.
const deepest = 60;

/** The form that player/host.hpp describes. */
export function xmlAsJson(text: string): string {
  const encoder = new TextEncoder();
  let [units, bytes] = [0, 0];
  // The parser counts UTF-16 units and the module counts bytes. Offsets are asked for in order.
  const byteOffset = (offset: number) => {
    bytes += encoder.encode(text.slice(units, offset)).length;
    units = offset;
    return bytes;
  };
  const copy = (element: XmlElement, depth: number): unknown[] => {
    if (depth > deepest) throw new XmlError(`nested more than ${deepest} deep`, element.start, text);
    return [
      element.name,
      byteOffset(element.start),
      Object.entries(element.attributes),
      element.children.map((child) => (child instanceof XmlText && child.text.trim() ? child.text : "")).join(""),
      element.children.filter((child) => child instanceof XmlElement).map((child) => copy(child, depth + 1)),
    ];
  };
  try {
    const { root } = parseXml(text, { includeOffsets: true });
    return JSON.stringify(root ? copy(root, 1) : [null, 0, "there is no element"]);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return JSON.stringify([null, byteOffset(error.pos), error.message.replace(/ \(line \d+.*/s, "")]);
  }
}
