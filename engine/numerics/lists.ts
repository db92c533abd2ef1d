/** start, start + 1, ... end - 1. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, i) => start + i);
}

export function inBlocks<T>(items: readonly T[], size: number): T[][] {
  return range(0, Math.ceil(items.length / size)).map((block) => items.slice(block * size, (block + 1) * size));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Orders text by character code, which unlike a locale is the same on every computer. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
