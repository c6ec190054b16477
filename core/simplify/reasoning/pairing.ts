/**
 * One number for each pair of whole numbers from 0 to 2²⁶, and a small one for a small pair, which
 * makes a far cheaper key than a text. This is Matthew Szudzik's pairing.
 */
export function paired(a: number, b: number): number {
  return a >= b ? a * a + a + b : a + b * b;
}
