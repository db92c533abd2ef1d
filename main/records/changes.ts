// A worker's part in comparing two analyses.
import { compareArrows, type Findings } from '../../engine/network/changes.ts';
import type { Changes } from '../../engine/words/changes.ts';
import { VERDICTS } from '../../engine/words/verdicts.ts';
import { cmstTable, type CmstRow } from '../analyses/cmst/table.ts';
import { readAnalysis } from '../project/analyses.ts';
import { readProject, type Connection } from '../project/connection.ts';
import { readPairFields, readTraitNames } from '../project/pairs.ts';
import { readResultRows } from '../project/resultRows.ts';

function readFindings(db: Connection, id: number): Findings {
  if (readAnalysis(db, id).kind === 'orient') {
    const { verdict, ...fields } = readPairFields(db, id, ['source', 'target', 'verdict', 'confidence']);
    return { ...fields, traits: readTraitNames(db, id), verdict: (pair) => VERDICTS[verdict[pair]] };
  }
  const names = ['source', 'target', 'call', 'confidence', 'reverse_confidence'];
  const rows = readResultRows<CmstRow>(db, cmstTable, id, names).map((row) =>
    row.call === 'reactive'
      ? { source: row.target, target: row.source, call: 'causal', confidence: row.reverse_confidence }
      : row,
  );
  const traits = [...new Set(rows.flatMap(({ source, target }) => [source, target]))];
  const numbers = new Map(traits.map((name, trait) => [name, trait]));
  return {
    traits,
    source: rows.map(({ source }) => numbers.get(source)!),
    target: rows.map(({ target }) => numbers.get(target)!),
    confidence: rows.map(({ confidence }) => confidence ?? NaN),
    verdict: (pair) => rows[pair].call,
  };
}

export function findChanges({
  project,
  ids,
  withSuggestive,
}: {
  project: string;
  ids: number[];
  withSuggestive: boolean;
}): Changes {
  const [first, second] = readProject(project, (db) => ids.map((id) => readFindings(db, id)));
  return compareArrows(first, second, withSuggestive);
}
