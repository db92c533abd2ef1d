// Fits what was read to the project and to the rest of the import. What stands in the way goes to each reading's problems.
import { findUnjoinable } from '../study/joins.ts';
import { proposeMatches, withMatches, type NearMatch } from '../study/nearMatches.ts';
import { reconcile } from '../study/reconcile.ts';
import { tablesOfKind, type Table } from '../study/tables.ts';
import { counted, listed } from '../words/numbers.ts';
import type { ReadingOptions } from './options.ts';
import type { Reading } from './readTables.ts';

function matchSamples(
  reading: Reading,
  earlier: Table[],
  { nearMatches, keepApart = [] }: ReadingOptions,
): NearMatch[] {
  const proposed = proposeMatches(reading.tables, earlier);
  const apart = new Set(keepApart);
  const matches = nearMatches === 'reject' ? [] : proposed.filter(({ id }) => !apart.has(id));
  if (matches.length === 0) return proposed;
  reading.tables = reading.tables.map((table) => withMatches(table, matches));
  const examples = listed(
    matches.map(({ id, known }) => `${id} = ${known}`),
    3,
  );
  if (nearMatches)
    reading.tables[0].notes.push(`Took ${counted(matches.length, 'id')} for another spelling: ${examples}.`);
  else {
    reading.problems.push({
      file: reading.file,
      message: `${counted(matches.length, 'sample id nearly matches', 'sample ids nearly match')} those of another file: ${examples}.`,
      remedy: 'Say whether they are the same samples (--near-matches accept, or reject).',
    });
  }
  return proposed;
}

export interface Joined {
  added: Table[];
  proposals: Map<Reading, NearMatch[]>;
}

export function joinReadings(
  readings: Reading[],
  existing: Table[],
  options: ReadingOptions,
  isEqual: (a: Table, b: Table) => boolean,
): Joined {
  const all = [...existing];
  const isAlreadyThere = (table: Table): boolean => {
    // A later map or gene table overrides an earlier one, so only the last counts as there.
    const standing = 'entries' in table ? tablesOfKind(all, table.kind).slice(-1) : all;
    return !('replaces' in table && table.replaces) && standing.some((other) => isEqual(other, table));
  };
  const proposals = new Map<Reading, NearMatch[]>();
  // Where two spellings of an id meet, the genotypes' is kept.
  const lacksGenotypes = ({ tables }: Reading): number => Number(tablesOfKind(tables, 'genotypes').length === 0);
  for (const reading of readings.toSorted((a, b) => lacksGenotypes(a) - lacksGenotypes(b))) {
    const sound = reading.problems.length === 0;
    proposals.set(reading, matchSamples(reading, all, options));
    if (sound)
      reading.tables = reading.tables.map((table) => reconcile(table, all, options.onConflict, reading.problems));
    all.push(...reading.tables.filter((table) => !isAlreadyThere(table)));
  }
  const added = all.slice(existing.length);
  for (const problem of findUnjoinable(added, all, options.joinByRow))
    readings.find(({ tables }) => tables.some(({ file }) => file === problem.file))!.problems.push(problem);
  return { added, proposals };
}
