import { listed } from '../../engine/words/numbers.ts';
import type { Comparison } from '../../preload/contract.ts';
import { kindNamed } from '../analyses/registry.ts';
import type { AnalysisRecord } from '../project/analyses.ts';
import type { Connection } from '../project/connection.ts';
import { readFileNotes } from '../project/data.ts';

/** Whatever differs in how two analyses were run, as its name and its value in each. */
export function contrastsOf(db: Connection, records: AnalysisRecord[]): Comparison['contrasts'] {
  const own = records.map(({ data }) => ({
    'Files that only this one saw': readFileNotes(
      db,
      data.tables.filter((id) => !records.every((other) => other.data.tables.includes(id))),
    ).map(({ file }) => file),
    'Samples that only this one excluded': data.excluded
      .map(({ sample }) => sample)
      .filter((id) => !records.every((other) => other.data.excluded.some(({ sample }) => sample === id))),
  }));
  const [first, second] = records.map(({ kind: name, settings, summary, programVersion }, i) => {
    const kind = kindNamed(name);
    return new Map([
      ...Object.entries(own[i]).map(([label, names]): [string, string] => [label, listed(names, 10) || 'None']),
      ...kind.facts(kind.resolve(settings), summary),
      ['Program', `Lodestone ${programVersion}`],
    ]);
  });
  return [...new Set([...first.keys(), ...second.keys()])]
    .filter((label) => first.get(label) !== second.get(label))
    .map((label) => [label, first.get(label) ?? '–', second.get(label) ?? '–']);
}
