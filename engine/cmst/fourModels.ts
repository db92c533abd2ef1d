// The four models of Chaibub Neto et al. (2013), each the sum of two of five regressions:
//   a: Y1 on the QTL    b: Y2 on the QTL    c: Y1 on Y2    d: Y2 on Y1    e: Y2 on Y1 and the QTL
//   M1 causal a + d     M2 reactive b + c     M3 independent a + b     M4 full a + e
import type { Block, Workspace } from '../numerics/workspace.ts';
import { Adjustment, NOTHING_LEFT, type CovariateBasis } from '../study/adjustment.ts';
import { FEWEST_SAMPLES } from '../study/selection.ts';
import type { Untestable } from '../words/cmst.ts';

const [A, B, C, D, E] = [0, 1, 2, 3, 4];
export const FITS_OF_MODEL = [
  [A, D],
  [B, C],
  [A, B],
  [A, E],
];

/** One trait's covariates and QTL columns, on the pair's samples. */
class Side {
  readonly adjustment: Adjustment;
  readonly qtl: number;
  rank = 0;
  private from = -1;

  constructor(workspace: Workspace, covariates: CovariateBasis, width: number) {
    this.adjustment = new Adjustment(workspace, covariates);
    this.qtl = workspace.scratch(width * covariates.stride).at;
  }

  /** Neighbouring pairs mostly share their samples and their QTL, and then nothing is redone. */
  use(absent: Int32Array, first: number, second: number, columns: number, width: number): void {
    if (!this.adjustment.useSamples(absent, first, second) && columns === this.from) return;
    this.rank = this.adjustment.orthonormalise(this.qtl, columns, width);
    this.from = columns;
  }
}

export interface SideDesign {
  covariates: CovariateBasis;
  width: number;
}

export class FourModels {
  n = 0;
  /** Of the five regressions: the residual sum of squares, and the residuals scaled to length 1. */
  readonly rss = new Float64Array(5);
  readonly residuals: Block;
  /** Of the four models: the number of parameters. */
  readonly k = new Int32Array(4);
  /** The traits' correlation, given the first one's covariates. */
  r = NaN;
  readonly stride: number;
  private readonly workspace: Workspace;
  private readonly designs: SideDesign[];
  private readonly sides: Side[];
  private readonly spare: number;
  private readonly totals = new Float64Array(2);

  /** Each trait may have covariates of its own. With one design, they share it. */
  constructor(workspace: Workspace, designs: SideDesign[]) {
    this.workspace = workspace;
    this.designs = designs;
    this.stride = designs[0].covariates.stride;
    this.sides = designs.map(({ covariates, width }) => new Side(workspace, covariates, width));
    this.residuals = workspace.scratch(5 * this.stride);
    this.spare = workspace.scratch(4 * this.stride).at;
  }

  /** 1 for the samples that have both traits. */
  get mask(): Block {
    return this.sides[0].adjustment.mask;
  }

  /** `y1` and `y2` are columns, `first` and `second` their sets in `absent`, and `qtl` each design's columns. */
  fit(absent: Int32Array, first: number, second: number, y1: number, y2: number, qtl: number[]): Untestable | null {
    const { sides, rss, stride, spare, k } = this;
    sides.forEach((side, i) => side.use(absent, first, second, qtl[i], this.designs[i].width));
    const one = sides[0];
    const two = sides[sides.length - 1];
    this.n = one.adjustment.n;
    this.r = NaN;
    if (Math.min(one.adjustment.adjustedN - one.rank, two.adjustment.adjustedN - two.rank) < FEWEST_SAMPLES)
      return 'fewSamples';

    // Each trait given its own covariates, and given the other's.
    const [own1, own2] = [spare, spare + stride];
    const total1 = (this.totals[0] = one.adjustment.shareLeft(own1, y1));
    const total2 = (this.totals[1] = two.adjustment.shareLeft(own2, y2));
    if (total1 === 0 || total2 === 0) return 'constant';
    const [other1, other2] = one === two ? [own1, own2] : [spare + 2 * stride, spare + 3 * stride];
    if (one !== two && !(two.adjustment.adjust(other1, y1) && one.adjustment.adjust(other2, y2))) return 'constant';
    this.r = this.workspace.kernel.dot(own1, other2, stride);

    rss[A] = total1 * this.regress(this.column(A), own1, one.qtl, this.designs[0].width);
    rss[B] = total2 * this.regress(this.column(B), own2, two.qtl, this.designs[sides.length - 1].width);
    rss[C] = total1 * this.regress(this.column(C), own1, other2, 1);
    rss[D] = total2 * this.regress(this.column(D), own2, other1, 1);
    if (one !== two) this.regress(other1, other1, two.qtl, this.designs[1].width);
    rss[E] = rss[B] * this.regress(this.column(E), this.column(B), one === two ? this.column(A) : other1, 1);
    if (rss[C] === 0 || rss[D] === 0) return 'duplicate';
    if (one.rank === 0 || two.rank === 0) return 'noGenotypes';
    if (rss[A] === 0 || rss[E] === 0) return 'exactFit';

    // Each regression has its coefficients and a variance.
    const base = one.adjustment.rank + two.adjustment.rank + 2;
    k[0] = base + one.rank + 1;
    k[1] = base + two.rank + 1;
    k[2] = base + one.rank + two.rank;
    k[3] = k[2] + 1;
    return null;
  }

  /** Each trait's LOD at the QTL, and the second's given the first. */
  get lods(): Record<'first' | 'second' | 'secondGivenFirst', number> {
    const { rss, totals } = this;
    const lod = (without: number, within: number): number => (this.n / 2) * Math.log10(without / within);
    return { first: lod(totals[0], rss[A]), second: lod(totals[1], rss[B]), secondGivenFirst: lod(rss[D], rss[E]) };
  }

  private column(fit: number): number {
    return this.residuals.at + fit * this.stride;
  }

  private regress(target: number, source: number, basis: number, rank: number): number {
    return this.workspace.kernel.residual(target, source, this.mask.at, basis, rank, this.stride, NOTHING_LEFT);
  }
}
