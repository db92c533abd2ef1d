import { originalScores } from '../../engine/neo/originalScores.ts';
import { PairOrienter } from '../../engine/neo/pairOrienter.ts';
import type { Direction, OriginalScores } from '../../engine/words/columns.ts';
import { readDirections, type Directions } from '../analyses/orient/directions.ts';
import type { SharedAnalysis } from '../analyses/orient/tasks.ts';
import { inWorkspace } from '../jobs/workspaces.ts';
import { readProject } from '../project/connection.ts';
import { readTraitNames } from '../project/pairs.ts';

export interface RowsToExport {
  project: string;
  analysis: number;
  pairs: Int32Array;
  directions: Directions;
  /** Given, with every trait's candidates found, when the original's further scores are wanted. They are not stored. */
  forOriginalScores?: SharedAnalysis;
}

function addOriginalScores(rows: Direction[], traits: string[], { memory, orienting }: SharedAnalysis): void {
  const numbers = new Map(traits.map((name, trait) => [name, trait]));
  inWorkspace(memory, (workspace) => {
    const orienter = new PairOrienter(workspace, orienting);
    let scores: OriginalScores[] = [];
    rows.forEach((row, i) => {
      const [source, target] = [numbers.get(row.source)!, numbers.get(row.target)!];
      if (row.pair !== rows[i - 1]?.pair) {
        orienter.open(Math.min(source, target), Math.max(source, target));
        orienter.orient();
        scores = originalScores(orienter);
      }
      row.original = scores[source < target ? 0 : 1];
    });
  });
}

export function readRows({ project, analysis, pairs, directions, forOriginalScores }: RowsToExport): Direction[] {
  return readProject(project, (db) => {
    const traits = readTraitNames(db, analysis);
    const rows = readDirections(db, analysis, traits, pairs, directions);
    if (forOriginalScores) addOriginalScores(rows, traits, forOriginalScores);
    return rows;
  });
}
