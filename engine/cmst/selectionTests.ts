// The parametric (Vuong), non-parametric (Clarke) and joint tests of each model against the other three.
import { log10MaxOfThreeTail } from '../numerics/maxOfThree.ts';
import { log10NormalUpperTail, log10SignTail } from '../numerics/tails.ts';
import type { Block, Workspace } from '../numerics/workspace.ts';
import { pIndex } from '../words/cmst.ts';
import type { FourModels } from './fourModels.ts';

/** The six contrasts u - v, in the order 12, 13, 14, 23, 24, 34; and each model's three, with the sign that favours it. */
const FIRST = [0, 0, 0, 1, 1, 2];
const SECOND = [1, 2, 3, 2, 3, 3];
const CONTRASTS_OF = [
  [0, 1, 2],
  [0, 3, 4],
  [1, 3, 5],
  [2, 4, 5],
];
/** A contrast that varies less than this between individuals compares two fits that are the same. */
const NO_VARIANCE = 1e-24;

export class SelectionTests {
  /** log10 p by `pIndex`. */
  readonly log10P = new Float64Array(24);
  /** For AIC and then BIC: each contrast's Z, and the individuals that favour its first and its second model. */
  readonly z = new Float64Array(12);
  readonly positive = new Int32Array(12);
  private readonly negative = new Int32Array(12);
  private readonly lengths = new Float64Array(6);
  private readonly offsets = new Float64Array(5);
  private readonly differences: Block;
  private readonly workspace: Workspace;
  private readonly models: FourModels;

  constructor(workspace: Workspace, models: FourModels) {
    this.workspace = workspace;
    this.models = models;
    this.differences = workspace.scratch(6 * models.stride);
  }

  /** Tests the models as last fitted. Returns false if two of them cannot be told apart at all. */
  run(): boolean {
    const { z, positive, negative, log10P } = this;
    this.contrast();
    for (let contrast = 0; contrast < 6; contrast++) if (!this.summarise(contrast)) return false;
    for (let model = 0; model < 4; model++) {
      const own = CONTRASTS_OF[model];
      const r12 = this.correlation(model, own[0], own[1]);
      const r13 = this.correlation(model, own[0], own[2]);
      const r23 = this.correlation(model, own[1], own[2]);
      for (let penalty = 0; penalty < 2; penalty++) {
        let least = Infinity;
        let signTest = -Infinity;
        for (const contrast of own) {
          const at = 6 * penalty + contrast;
          const first = FIRST[contrast] === model;
          least = Math.min(least, first ? z[at] : -z[at]);
          signTest = Math.max(
            signTest,
            log10SignTail(first ? positive[at] : negative[at], positive[at] + negative[at]),
          );
        }
        log10P[pIndex(0, penalty, model)] = log10NormalUpperTail(least);
        log10P[pIndex(1, penalty, model)] = signTest;
        log10P[pIndex(2, penalty, model)] = log10MaxOfThreeTail(least, r12, r13, r23);
      }
    }
    return true;
  }

  /** The model with the lowest AIC (penalty 0) or BIC. */
  best(penalty: number): number {
    return CONTRASTS_OF.findIndex((own, model) =>
      own.every((contrast) => (FIRST[contrast] === model ? 1 : -1) * this.z[6 * penalty + contrast] >= 0),
    );
  }

  /** Each individual's log-likelihood under one model less that under another. */
  private contrast(): void {
    const { n, rss, stride, residuals, mask } = this.models;
    const { offsets } = this;
    const u = residuals.values;
    const out = this.differences.values;
    for (let fit = 0; fit < 5; fit++) offsets[fit] = -0.5 * Math.log(rss[fit]);
    for (let i = 0; i < stride; i++) {
      const present = mask.values[i];
      const a = present * offsets[0] - 0.5 * n * u[i] ** 2;
      const b = present * offsets[1] - 0.5 * n * u[stride + i] ** 2;
      const c = present * offsets[2] - 0.5 * n * u[2 * stride + i] ** 2;
      const d = present * offsets[3] - 0.5 * n * u[3 * stride + i] ** 2;
      const e = present * offsets[4] - 0.5 * n * u[4 * stride + i] ** 2;
      out[i] = a + d - b - c;
      out[stride + i] = d - b;
      out[2 * stride + i] = d - e;
      out[3 * stride + i] = c - a;
      out[4 * stride + i] = b + c - a - e;
      out[5 * stride + i] = b - e;
    }
  }

  /** Counts a contrast's signs under each penalty, centres it, and gives its Z. */
  private summarise(contrast: number): boolean {
    const { n, k, stride, mask } = this.models;
    const { kernel } = this.workspace;
    const column = this.differences.at + contrast * stride;
    const { values } = this.differences;
    const sum = kernel.dot(column, mask.at, stride);
    const aic = (k[FIRST[contrast]] - k[SECOND[contrast]]) / n;
    const bic = (aic * Math.log(n)) / 2;
    const centre = sum / n;
    const present = mask.values;
    let aboveAic = 0,
      belowAic = 0,
      aboveBic = 0,
      belowBic = 0;
    for (let i = 0, cell = contrast * stride; i < stride; i++, cell++) {
      if (present[i] === 0) continue;
      const value = values[cell];
      aboveAic += +(value > aic);
      belowAic += +(value < aic);
      aboveBic += +(value > bic);
      belowBic += +(value < bic);
      values[cell] = value - centre;
    }
    this.positive[contrast] = aboveAic;
    this.negative[contrast] = belowAic;
    this.positive[6 + contrast] = aboveBic;
    this.negative[6 + contrast] = belowBic;
    const squares = kernel.dot(column, column, stride);
    this.lengths[contrast] = Math.sqrt(squares);
    this.z[contrast] = (sum - n * aic) / this.lengths[contrast];
    this.z[6 + contrast] = (sum - n * bic) / this.lengths[contrast];
    return squares > NO_VARIANCE;
  }

  private correlation(model: number, x: number, y: number): number {
    const { stride } = this.models;
    const { at } = this.differences;
    const sign = (FIRST[x] === model) === (FIRST[y] === model) ? 1 : -1;
    return (
      (sign * this.workspace.kernel.dot(at + x * stride, at + y * stride, stride)) / (this.lengths[x] * this.lengths[y])
    );
  }
}
