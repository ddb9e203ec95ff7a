/** From 0 to 1, as if at random, but the same on every visit. The five strands are unrelated. */
export function scatter(index: number, strand: number): number {
  return ((index + 17) ** 2 * Math.sqrt([2, 3, 5, 7, 11][strand])) % 1;
}
