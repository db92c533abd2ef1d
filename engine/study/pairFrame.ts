import type { Block, Workspace } from '../numerics/workspace.ts';
import { Adjustment } from './adjustment.ts';
import type { Cohort } from './cohort.ts';

/** The slots that the two traits occupy. Markers follow. */
export const TRAIT_A = 0;
export const TRAIT_B = 1;
const CAPACITY = 128;

/**
 * Correlations among two traits and their markers, on exactly the samples that have both traits, with the covariates
 * refitted on those samples. One frame is reused for pair after pair, and computes only what is asked of it.
 */
export class PairFrame {
  /** Samples with both traits; and that number less one for each covariate, which is the n of every test. */
  n = 0;
  adjustedN = 0;
  private complete = true;
  private size = 0;
  private readonly columns = new Int32Array(CAPACITY);
  private readonly markers = new Int32Array(CAPACITY);
  private readonly known = new Float64Array(CAPACITY * CAPACITY);
  private readonly workspace: Workspace;
  private readonly cohort: Cohort;
  private readonly adjustment: Adjustment;
  private readonly subsetColumns: Block;

  constructor(workspace: Workspace, cohort: Cohort) {
    this.workspace = workspace;
    this.cohort = cohort;
    this.adjustment = new Adjustment(workspace, cohort.covariates);
    this.subsetColumns = workspace.scratch(CAPACITY * cohort.covariates.stride);
  }

  /** Turns to another pair. Returns false if either trait does not vary among their shared samples. */
  open(a: number, b: number): boolean {
    const { traits, covariates } = this.cohort;
    this.complete = traits.n[a] === covariates.sampleCount && traits.n[b] === covariates.sampleCount;
    if (!this.complete) this.adjustment.useSamples(traits.absent, a, b);
    this.n = this.complete ? traits.n[a] : this.adjustment.n;
    this.adjustedN = this.complete ? traits.adjustedN[a] : this.adjustment.adjustedN;
    this.size = 0;
    const aVaries = this.add(traits.columns + a * covariates.stride, traits.n[a]);
    const bVaries = this.add(traits.columns + b * covariates.stride, traits.n[b]);
    return aVaries && bVaries && traits.usable[a] === 1 && traits.usable[b] === 1;
  }

  /** The slot of a marker, which is added if it is new to this pair. */
  slotOf(marker: number): number {
    for (let slot = TRAIT_B + 1; slot < this.size; slot++) if (this.markers[slot] === marker) return slot;
    const { markers, covariates } = this.cohort;
    this.markers[this.size] = marker;
    const slot = this.size;
    const varies = this.add(markers.columns + marker * covariates.stride, covariates.sampleCount);
    if (varies && markers.eligible[marker]) this.known[slot * CAPACITY + slot] = 1;
    return slot;
  }

  /** The correlation of two slots. A column that does not vary has 0 with everything, itself included. */
  r(i: number, j: number): number {
    const cell = i > j ? i * CAPACITY + j : j * CAPACITY + i;
    let r = this.known[cell];
    if (Number.isNaN(r)) {
      r = this.workspace.kernel.dot(this.columns[i], this.columns[j], this.cohort.covariates.stride);
      this.known[cell] = r;
    }
    return r;
  }

  /** Positions in the cohort of the samples that have both traits. */
  samples(): number[] {
    const everyone = Array.from({ length: this.cohort.covariates.sampleCount }, (_, sample) => sample);
    return this.complete ? everyone : everyone.filter((sample) => this.adjustment.mask.values[sample] === 1);
  }

  /** A slot's adjusted values on `samples()`, scaled to variance 1. */
  values(slot: number): Float64Array {
    const column = this.workspace.view(this.columns[slot], this.cohort.covariates.sampleCount);
    return Float64Array.from(this.samples(), (sample) => column[sample] * Math.sqrt(this.n - 1));
  }

  /** `adjustedOn` counts the samples that the stored column was adjusted on: if these are the pair's, it serves as it is. */
  private add(column: number, adjustedOn: number): boolean {
    const slot = this.size++;
    for (let other = 0; other <= slot; other++) this.known[slot * CAPACITY + other] = NaN;
    if (adjustedOn === this.n) {
      this.columns[slot] = column;
      return true;
    }
    this.columns[slot] = this.subsetColumns.at + slot * this.cohort.covariates.stride;
    return this.adjustment.adjust(this.columns[slot], column);
  }
}
