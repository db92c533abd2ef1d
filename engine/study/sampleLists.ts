import type { TableHeader } from './tables.ts';

const texts = new WeakMap<string[], string>();

/** These tables' distinct sample ids, in order. Hundreds of files may have the very same list, which is read once. */
export function samplesOf(tables: readonly TableHeader[]): string[] {
  const distinct = new Map<string, string[]>();
  for (const table of tables) {
    if (!('samples' in table)) continue;
    const text = texts.getOrInsertComputed(table.samples, (samples) => JSON.stringify(samples));
    distinct.getOrInsert(text, table.samples);
  }
  return [...new Set([...distinct.values()].flat())];
}
