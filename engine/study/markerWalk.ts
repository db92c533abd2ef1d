// In a cross, a marker differs from the one before it in only the few samples that recombined between them. So a
// trait's product with it follows from the last product and those samples, and the rest need not be visited.
import { inBlocks, range } from '../numerics/lists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { CovariateBasis } from './adjustment.ts';

/** The kernel's `walk` counts on this. */
const TRAITS_AT_ONCE = 16;
/** Past this share of genotypes changing, as among unlinked markers, the plain product is as quick. */
const MOST_CHANGING = 0.3;
/** Keeps a walk within 128 MB. */
const MOST_STEPS = 2 ** 23;

export function isWorthWalking(changes: number, markers: number, samples: number): boolean {
  return changes <= MOST_CHANGING * markers * samples && changes + markers <= MOST_STEPS;
}

/** How many samples change between two markers' dosages: as they stand, and if the second counts the other allele. */
export function countChanges(before: Float64Array, dosages: Float64Array): [asIs: number, flipped: number] {
  let [asIs, flipped] = [0, 0];
  for (let sample = 0; sample < dosages.length; sample++) {
    asIs += +(dosages[sample] !== before[sample]);
    flipped += +(2 - dosages[sample] !== before[sample]);
  }
  return [asIs, flipped];
}

/** Writes down the walk, marker by marker in their order. A step is a whole number and a double, in 16 bytes. */
export class WalkRecorder {
  private readonly doubles: Float64Array;
  private readonly integers: Int32Array;
  private readonly last: Float64Array;
  private readonly markers: number;
  private steps = 0;
  private changes = 0;

  constructor(markers: number, samples: number) {
    // Pages that are never written take no memory.
    this.doubles = new Float64Array(2 * Math.min(MOST_STEPS, markers * (samples + 1)));
    this.integers = new Int32Array(this.doubles.buffer);
    this.last = new Float64Array(samples);
    this.markers = markers;
  }

  /** `column` is what became of these dosages once adjusted and scaled. */
  add(dosages: Float64Array, column: Float64Array): void {
    if (!this.isWorthIt) return;
    const { last } = this;
    const [asIs, flipped] = countChanges(last, dosages);
    this.changes += Math.min(asIs, flipped);
    if (!this.isWorthIt) return;
    const heading = this.steps++;
    let length = 0;
    for (let sample = 0; sample < last.length; sample++) {
      const dosage = flipped < asIs ? 2 - dosages[sample] : dosages[sample];
      length += dosage * column[sample];
      if (dosage !== last[sample]) this.write(this.steps++, sample, dosage - last[sample]);
      last[sample] = dosage;
    }
    this.write(heading, this.steps - heading - 1, length === 0 ? 0 : 1 / length);
  }

  /** Where the walk now lies in kernel memory, or null if it would be no quicker. */
  store(workspace: Workspace): number | null {
    if (!this.isWorthIt) return null;
    const { at, values } = workspace.permanent(2 * this.steps);
    values.set(this.doubles.subarray(0, values.length));
    return at;
  }

  private get isWorthIt(): boolean {
    return isWorthWalking(this.changes, this.markers, this.last.length);
  }

  private write(step: number, whole: number, value: number): void {
    this.integers[4 * step] = whole;
    this.doubles[2 * step + 1] = value;
  }
}

/** Writes each column's products with every adjusted marker, row after row from `out`. */
export function walkMarkers(
  workspace: Workspace,
  { walk, count }: { walk: number; count: number },
  { sampleCount, stride, basis, rank }: CovariateBasis,
  columns: number[],
  out: number,
): void {
  const covariates = workspace.view(basis, rank * stride);
  const bySample = workspace.scratch(sampleCount * TRAITS_AT_ONCE);
  for (const group of inBlocks(range(0, columns.length), TRAITS_AT_ONCE)) {
    group.forEach((row, lane) => {
      // Against a column that is free of the covariates, raw dosages serve as well as adjusted ones.
      const values = workspace.view(columns[row], sampleCount);
      const { values: free } = bySample;
      for (let sample = 0; sample < sampleCount; sample++) free[sample * TRAITS_AT_ONCE + lane] = values[sample];
      for (let k = 0; k < rank; k++) {
        const share = workspace.kernel.dot(columns[row], basis + k * stride, stride);
        for (let sample = 0; sample < sampleCount; sample++)
          free[sample * TRAITS_AT_ONCE + lane] -= share * covariates[k * stride + sample];
      }
    });
    workspace.kernel.walk(walk, count, bySample.at, group.length, out + group[0] * count);
  }
}
