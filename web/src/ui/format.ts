/** With no minus sign before a zero. */
export function fixed(value: number, digits = 2): string {
  return value.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
}

export function tuple(vector: { x: number; y: number; z?: number } | number[], digits = 2): string {
  const values = Array.isArray(vector) ? vector : [vector.x, vector.y, ...(vector.z === undefined ? [] : [vector.z])];
  return values.map((value) => fixed(value, digits)).join(", ");
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function someOf(names: string[], most = 4): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
