import { columnKey, nameKey, samplesWithCalls, type Table } from './tables.ts';

/** Whether a later table replaces every value of an earlier, so that a study with both owes those values nothing. */
export function isOverwritten(earlier: Table, later: Table): boolean {
  if (!('samples' in earlier && 'samples' in later) || later.kind !== earlier.kind || !later.replaces) return false;
  const keys = (table: typeof later): Set<string>[] => [
    new Set(table.samples.map(nameKey)),
    new Set(table.names.map((name) => columnKey(table.kind, name))),
    new Set(table.kind === 'genotypes' ? samplesWithCalls(table) : []),
  ];
  const covering = keys(later);
  return keys(earlier).every((own, i) => own.isSubsetOf(covering[i]));
}
