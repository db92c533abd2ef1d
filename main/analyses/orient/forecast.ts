import { statfs } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { costsOf, expectedPairs } from '../../../engine/neo/forecast.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { MOST_BYTES } from '../../../engine/numerics/workspace.ts';
import { formatBytes, type Forecast } from '../../../engine/words/forecast.ts';
import { formatChance, formatCount } from '../../../engine/words/numbers.ts';
import type { Problem } from '../../../engine/words/userError.ts';
import type { Pool } from '../../jobs/pool.ts';
import type { OpenData } from '../../jobs/studies.ts';
import { MOST_STORED_PAIRS } from './run.ts';
import type { OrientSettings } from './settings.ts';

/** A suggested setting leaves this much room, since the forecast is from a sample. */
const MARGIN = 0.75;

export async function forecastOrient(pool: Pool, data: OpenData, settings: OrientSettings): Promise<Forecast> {
  const workload = await pool.run('sampleWorkload', { ...data, settings });
  const pairs = expectedPairs(workload, settings.minCor);
  const { seconds } = costsOf(workload, pairs, Math.min(pool.workers, availableParallelism()));
  const { matrixBytes, memoryBytes, fileBytes } = costsOf(workload, pairs, pool.workers);
  const { bavail, bsize } = await statfs(data.project);
  const [memory, disk] = [Math.min(totalmem(), process.constrainedMemory() || Infinity), bavail * bsize];

  const refusal = (): Problem | null => {
    if (matrixBytes > MOST_BYTES || memoryBytes > memory) {
      const share = MARGIN * Math.min(MOST_BYTES / matrixBytes, memory / memoryBytes);
      const limit =
        matrixBytes > MOST_BYTES
          ? `the ${formatBytes(MOST_BYTES)} that one analysis can use`
          : `this computer's ${formatBytes(memory)}`;
      const fewer = (count: number): string => formatCount(Number((share * count).toPrecision(2)));
      return {
        message: `This analysis would need about ${formatBytes(memoryBytes)} of memory, more than ${limit}.`,
        remedy: `It would fit with ${fewer(workload.samples)} samples (--where)${workload.markers > workload.traits ? `, or in a project with the markers thinned to ${fewer(workload.markers)}` : `, or with ${fewer(workload.traits)} traits and no confidence (--among, --without-confidence)`}.`,
      };
    }
    const room = Math.min(MOST_STORED_PAIRS, (pairs * disk) / fileBytes);
    if (!(pairs > room)) return null;
    const enough = range(1, 20)
      .map((step) => step / 20)
      .find((minCor) => expectedPairs(workload, minCor) <= MARGIN * room);
    return {
      message:
        pairs > MOST_STORED_PAIRS
          ? `This analysis would store ${formatChance(pairs, 1)} pairs, and one may store ${formatCount(MOST_STORED_PAIRS)}.`
          : `This analysis would add about ${formatBytes(fileBytes)} to the project, and its disk has ${formatBytes(disk)} free.`,
      remedy: enough
        ? `It would fit with a least correlation of ${enough} (--min-cor ${enough}).`
        : 'Name fewer traits.',
    };
  };
  return { pairs, seconds, memoryBytes, fileBytes, refusal: refusal() };
}
