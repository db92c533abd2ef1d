import { originalScores } from '../../engine/neo/originalScores.ts';
import { PairOrienter } from '../../engine/neo/pairOrienter.ts';
import type { Direction, OriginalScores } from '../../engine/words/columns.ts';
import type { SharedAnalysis } from '../analyses/orient/tasks.ts';
import { inWorkspace } from '../jobs/workspaces.ts';

export function addOriginalScores(rows: Direction[], traits: string[], { memory, orienting }: SharedAnalysis): void {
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
