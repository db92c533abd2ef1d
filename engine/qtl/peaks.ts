import type { Workspace } from '../numerics/workspace.ts';
import type { TraitMatrix } from '../study/traitMatrix.ts';
import type { Chromosome, Genome } from './genome.ts';
import { lodOfShare, scanGenome } from './genomeScan.ts';

const LOD_DROP = 1.5;
/** Markers with the same genotypes differ by rounding alone, and the first of them is taken. */
const TIE = 1e-9;

/** A trait's highest point on one chromosome. Positions are numbered along the whole genome. */
export interface Peak {
  trait: number;
  position: number;
  lod: number;
  /** The 1.5-LOD interval, widened by one position each way. */
  lower: number;
  upper: number;
  /** The positions near the top (within 1.5 LOD, or next to one that is) that reach the threshold, and their LODs. */
  kept: number[];
  keptLods: number[];
}

function shareOfLod(lod: number, n: number): number {
  return 1 - 10 ** ((-2 * lod) / n);
}

/** Works on shares of variance, since a logarithm at every position would cost more than the scan. */
function findPeak(
  trait: number,
  { start }: Chromosome,
  explained: Float64Array,
  n: number,
  highest: number,
  threshold: number,
): Peak | undefined {
  const lod = lodOfShare(highest, n);
  if (lod < threshold) return undefined;
  const [tied, near, significant] = [lod - TIE, lod - LOD_DROP, threshold].map((level) =>
    Math.min(highest, shareOfLod(level, n)),
  );
  const [first, last] = [
    explained.findIndex((share) => share > near),
    explained.findLastIndex((share) => share > near),
  ];
  const [lower, upper] = [Math.max(0, first - 1), Math.min(explained.length - 1, last + 1)];
  const [kept, keptLods]: number[][] = [[], []];
  for (let i = lower; i <= upper; i++) {
    if (explained[i] < significant || !(explained[i] >= near || explained[i - 1] >= near || explained[i + 1] >= near))
      continue;
    kept.push(start + i);
    keptLods.push(lodOfShare(explained[i], n));
  }
  return {
    trait,
    position: start + explained.findIndex((share) => share >= tied),
    lod,
    lower: start + lower,
    upper: start + upper,
    kept,
    keptLods,
  };
}

/** Every peak that reaches the threshold, by trait and then by chromosome. */
export function findPeaks(
  workspace: Workspace,
  genome: Genome,
  traits: TraitMatrix,
  chosen: number[],
  threshold: number,
): Peak[] {
  const peaks: Peak[] = [];
  scanGenome(workspace, genome, traits, chosen, (trait, chromosome, explained, n, highest) => {
    const peak = findPeak(trait, chromosome, explained, n, highest, threshold);
    if (peak) peaks.push(peak);
  });
  return peaks.sort((a, b) => a.trait - b.trait || a.position - b.position);
}

export function lodCurve(workspace: Workspace, genome: Genome, traits: TraitMatrix, trait: number): Float64Array {
  const lods = new Float64Array(genome.at.length);
  scanGenome(workspace, genome, traits, [trait], (_, { start }, explained, n) =>
    lods.set(
      explained.map((share) => lodOfShare(share, n)),
      start,
    ),
  );
  return lods;
}
