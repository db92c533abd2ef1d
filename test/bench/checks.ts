// How many planted swaps the checks find, on seeds that no test uses.
import { range } from '../../engine/numerics/lists.ts';
import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { checkStudy } from '../../engine/study/checks/checks.ts';
import { flaggedNames } from '../../engine/words/checks.ts';
import { expressionCross, plantSwaps } from '../support/simulated.ts';
import { printRow } from './report.ts';

export function benchChecks() {
  printRow('Animals × genes, 20 crosses each', 'swapped', 'found %', 'sound', 'flagged %');
  for (const [n, genes] of [
    [60, 400],
    [130, 150],
    [130, 1000],
    [300, 100],
    [300, 1000],
    [200, 60],
  ]) {
    let [found, planted, wrong] = [0, 0, 0];
    for (const seed of range(5000, 5020)) {
      const cross = expressionCross(seed, n, genes);
      const swapped = plantSwaps(cross, Math.round(n / 30));
      const results = checkStudy(new Workspace(createSharedMemory()), cross.study(), () => undefined);
      found += results['mix-ups'].findings.filter(({ name }) => swapped.has(name)).length;
      wrong += flaggedNames(results, 'sample').filter((id) => !swapped.has(id)).length;
      planted += swapped.size;
    }
    const sound = 20 * n - planted;
    printRow(
      `${n} × ${genes}`,
      planted,
      ((100 * found) / planted).toFixed(1),
      sound,
      ((100 * wrong) / sound).toFixed(2),
    );
  }
}
