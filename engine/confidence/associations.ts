import { signOf } from '../numerics/unbranched.ts';
import type { Block, Kernel, Workspace } from '../numerics/workspace.ts';
import { areClose } from '../qtl/local.ts';
import { wordsPerSampleSet } from '../study/adjustment.ts';
import { roughColumn } from '../study/roughColumns.ts';
import type { Background } from './background.ts';

/** Keeps partial correlations finite where a trait all but repeats another. */
const HIGHEST = 0.999;

export function bounded(r: number): number {
  return r > HIGHEST ? HIGHEST : r < -HIGHEST ? -HIGHEST : r;
}

/** The correlation of x and y given z. */
export function partial(xy: number, xz: number, yz: number): number {
  return bounded((xy - xz * yz) / Math.sqrt((1 - xz * xz) * (1 - yz * yz)));
}

/** The log-likelihood that a correlation among n samples gains over none. */
export function gain(r: number, n: number): number {
  return -0.5 * n * Math.log(1 - r * r);
}

/** A log-likelihood ratio on the scale of a Z score. */
export function asZ(logRatio: number): number {
  return signOf(logRatio) * Math.sqrt(2 * Math.abs(logRatio));
}

/** A correlation on the scale of a Z score, with its sign. */
export function zOf(r: number, n: number): number {
  return signOf(r) * Math.sqrt(2 * gain(r, n));
}

function bitCount(word: number): number {
  let count = 0;
  for (let bits = word; bits !== 0; bits &= bits - 1) count++;
  return count;
}

/**
 * Correlations straight from the stored columns, the traits' rough ones, scaled up for the samples that a trait lacks. A pair is weighed against
 * a dozen other traits, and refitting on each trio's own samples would cost more than all the rest of an analysis.
 */
export class Associations {
  private readonly workspace: Workspace;
  private readonly background: Background;
  private readonly kernel: Kernel;
  private readonly rough: number;
  private readonly n: Int32Array;
  private readonly stride: number;
  private readonly sampleCount: number;

  constructor(workspace: Workspace, background: Background) {
    this.workspace = workspace;
    this.background = background;
    this.kernel = workspace.kernel;
    this.rough = background.cohort.rough;
    this.n = background.cohort.traits.n;
    this.stride = background.cohort.covariates.stride;
    this.sampleCount = background.cohort.covariates.sampleCount;
  }

  /** The samples that have both traits. */
  overlap(a: number, b: number): number {
    const { n, absent } = this.background.cohort.traits;
    if (n[a] === this.sampleCount || n[b] === this.sampleCount) return Math.min(n[a], n[b]);
    const words = wordsPerSampleSet(this.sampleCount);
    let count = n[a];
    for (let word = 0; word < words; word++) count -= bitCount(absent[b * words + word] & ~absent[a * words + word]);
    return count;
  }

  /** The same, less one for each covariate. */
  testedOn(a: number, b: number): number {
    return this.overlap(a, b) - this.background.cohort.covariates.rank + 1;
  }

  ofTraits(a: number, b: number): number {
    const { rough, stride } = this;
    const product = this.kernel.roughDot(roughColumn(rough, stride, a), roughColumn(rough, stride, b), stride);
    return this.scaled(product, a, b);
  }

  /** Each of one trait's neighbours with another trait, in a single pass over that. */
  ofNeighbours(trait: number, other: number, products: Block): void {
    const out = products.values;
    const { traits } = this.background.neighbours;
    const { rough, stride } = this;
    for (let k = 0; k < out.length; k++)
      out[k] = roughColumn(rough, stride, Math.max(0, traits[trait * out.length + k]));
    this.kernel.roughSix(roughColumn(rough, stride, other), products.at, stride);
    for (let k = 0; k < out.length; k++)
      out[k] = this.scaled(out[k], Math.max(0, traits[trait * out.length + k]), other);
  }

  ofMarker(marker: number, trait: number): number {
    const { markers, traits } = this.background.cohort;
    const { stride, sampleCount } = this;
    const product = this.kernel.dot(markers.columns + marker * stride, traits.columns + trait * stride, stride);
    return bounded(traits.n[trait] === sampleCount ? product : product * Math.sqrt(sampleCount / traits.n[trait]));
  }

  /** Whether a marker lies at a trait's own gene. */
  isLocal(marker: number, trait: number): boolean {
    const gene = this.background.geneMarkers[trait];
    return gene >= 0 && areClose(this.workspace, this.background.cohort, marker, gene);
  }

  private scaled(product: number, a: number, b: number): number {
    const { n } = this;
    return bounded(
      n[a] + n[b] === 2 * this.sampleCount ? product : (product * Math.sqrt(n[a] * n[b])) / (this.overlap(a, b) || 1),
    );
  }
}
