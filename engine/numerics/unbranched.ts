// For finite numbers, to within rounding. Math.max branches, and among clues the processor guesses wrong half the time.

export function larger(x: number, y: number): number {
  return 0.5 * (x + y + Math.abs(x - y));
}

export function smaller(x: number, y: number): number {
  return 0.5 * (x + y - Math.abs(x - y));
}

/** 1 or -1, with 0 counted as positive. */
export function signOf(x: number): number {
  return 1 - 2 * +(x < 0);
}
