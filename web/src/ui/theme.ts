// The colours of `graze view`, so that a body looks the same here as in the command's pictures.
export const color = {
  paper: "#f7f6f2",
  white: "#ffffff",
  ink: "#232a35",
  faint: "#68717e",
  stone: "#c9ced6",
  blue: "#2f7de1",
  orange: "#f08a24",
  purple: "#9560d8",
  teal: "#14a58a",
  yellow: "#d8b43a",
  red: "#e0342f",
  pink: "#d0487e",
  ray: "#d6246e",
};

/** Static geometry by material id: pale, so that what moves stands out. */
export function materialTint(material: number): string {
  const tints = ["#c9ced6", "#ddd9d0", "#c3cad4", "#e3cfa9", "#b9cfc3", "#d9ab9b", "#b3bcd6", "#cdd1b0"];
  return tints[material % tints.length];
}

export function faded(hex: string, opacity: number): string {
  return (
    hex +
    Math.round(opacity * 255)
      .toString(16)
      .padStart(2, "0")
  );
}
