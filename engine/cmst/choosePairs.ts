// Which pairs to test, and where. Traits co-map when one's anchor lies in the other's 1.5-LOD interval.
import { chromosomeName } from '../formats/mapTable.ts';
import { range, median } from '../numerics/lists.ts';
import { chromosomeAt, nearestPosition, type Genome } from '../qtl/genome.ts';
import type { Peak } from '../qtl/peaks.ts';
import { listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import type { PairToTest } from './testPairs.ts';

const COMMON_PEAK_CM = 5;

/** The scanned position nearest a place that the user named, which must lie on the map. */
export function positionNamed(genome: Genome, chr: string, pos: number): number {
  const chromosome = genome.chromosomes.find(({ name }) => name === chromosomeName(chr));
  if (!chromosome)
    throw new UserError({
      message: `Chromosome ${chr} is not scanned.`,
      remedy: `These are: ${listed(
        genome.chromosomes.map(({ name }) => name),
        30,
      )}.`,
    });
  const [first, last] = [genome.at[chromosome.start], genome.at[chromosome.end - 1]];
  // The margin allows for a rounded position, and for one before the first marker.
  const margin = 0.02 * (last - first) + 0.5;
  if (!(pos >= Math.min(0, first) && pos <= last + margin)) {
    throw new UserError({
      message: `Position ${pos} is off chromosome ${chromosome.name}, whose markers run from ${first} to ${last} ${genome.unit}.`,
      remedy: 'Check its unit.',
    });
  }
  return nearestPosition(genome, chromosome, pos);
}

export function peaksCovering(genome: Genome, peaks: Peak[], position: number): Peak[] {
  const { start, end } = chromosomeAt(genome, position);
  const { at } = genome;
  return peaks.filter(
    ({ lower, upper }) => lower >= start && upper < end && at[lower] <= at[position] && at[position] <= at[upper],
  );
}

/** The peaks that lie within the typical interval of these, which are on one chromosome. */
export function peaksWithin(peaks: Peak[], typical: Peak[]): Peak[] {
  const [first, last] = [median(typical.map(({ lower }) => lower)), median(typical.map(({ upper }) => upper))];
  return peaks.filter(({ position }) => position >= first && position <= last);
}

/** Each trait's highest peak; of two as high, the first. */
export function highestPeaks(peaks: Peak[]): Map<number, Peak> {
  const highest = new Map<number, Peak>();
  for (const peak of peaks) if (peak.lod > (highest.get(peak.trait)?.lod ?? -1) + 1e-9) highest.set(peak.trait, peak);
  return highest;
}

/** Each regulator, at its own peak, against every other trait that maps there. */
export function againstTargets(genome: Genome, peaks: Peak[], regulators: Peak[]): PairToTest[] {
  return regulators.flatMap(({ trait: source, position }) => {
    const positions = [position];
    return peaksCovering(genome, peaks, position).flatMap(({ trait: target }) =>
      target === source ? [] : [{ source, target, positions }],
    );
  });
}

/** The chromosomes on which two traits' peaks are close; failing that, those where their intervals overlap. */
export function commonPositions(genome: Genome, first: Peak[], second: Peak[]): number[] {
  const together = first.flatMap((a) =>
    second.filter((b) => chromosomeAt(genome, a.position) === chromosomeAt(genome, b.position)).map((b) => [a, b]),
  );
  const close = together.filter(
    ([a, b]) => genome.unit === 'cM' && Math.abs(genome.at[a.position] - genome.at[b.position]) <= COMMON_PEAK_CM,
  );
  const common = close.length > 0 ? close : together.filter(([a, b]) => a.lower <= b.upper && b.lower <= a.upper);
  return common.map(([{ position }]) => chromosomeAt(genome, position)).flatMap(({ start, end }) => range(start, end));
}
