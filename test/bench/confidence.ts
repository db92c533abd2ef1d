// What confidence adds to a whole command. Runs with and without it alternate, so that a host's moods fall on both.
import { copyFileSync } from 'node:fs';
import { range } from '../../engine/numerics/lists.ts';
import { measureCommand } from './importing.ts';
import { median, printRow } from './report.ts';

const ROUNDS = 5;

export function benchConfidence(folder, command, project, ...flags) {
  const copy = folder.at('confidence.lodestone');
  const rounds = range(0, ROUNDS).map(() =>
    [['--without-confidence'], []].map((own) => {
      copyFileSync(project, copy);
      return measureCommand(command, copy, ...flags, ...own).seconds;
    }),
  );
  const [without, whole] = [0, 1].map((side) => median(rounds.map((round) => round[side])).toFixed(2));
  const added = rounds.map(([before, after]) => Math.round(100 * (after / before - 1)));
  printRow('Confidence, in seconds', 'without', 'with', 'adds %', 'least, most');
  printRow(command, without, whole, median(added), `${Math.min(...added)}, ${Math.max(...added)}`);
}
