// The causal inference test (Millstein et al. 2009), in the form of the cit package.
import { fUpperTail, noncentralFCdf } from '../numerics/fDistribution.ts';
import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import { log10NormalUpperTail, normalQuantile } from '../numerics/tails.ts';
import { paddedLength, type Block, type Workspace } from '../numerics/workspace.ts';
import { NOTHING_LEFT } from '../study/adjustment.ts';

/** The test's four conditions for "the first trait causes the second". Its p-value is the largest. */
export interface CitDirection {
  ps: number[];
  /** The F for the genotype given the cause, and its degrees of freedom. */
  f: number;
  df: number[];
}

export interface Cit {
  n: number;
  causal: CitDirection;
  reactive: CitDirection;
}

/** A trait split into its coefficients on the genotype classes, and the squared length of the rest. */
interface Split {
  onClasses: number[];
  rest: number;
}

const MOST_CLASSES = 2;
/** z(F) is smooth in the fourth root of F, so this many exact values serve for all the shuffles. */
const NODES = 32;

function zOfCdf(cdf: number): number {
  return normalQuantile(Math.min(1 - 1e-12, Math.max(1e-300, cdf)));
}

/** Whether the observed F lies below what it would be if the cause carried only the genotype's effect. */
function equivalenceP(observed: number, shuffled: Float64Array, q: number, df: number): number {
  let [sum, low, high] = [0, Infinity, 0];
  for (let b = 0; b < shuffled.length; b++) {
    sum += shuffled[b];
    const root = (shuffled[b] = Math.sqrt(Math.sqrt(shuffled[b])));
    if (root < low) low = root;
    if (root > high) high = root;
  }
  const cdf = noncentralFCdf(q, df, Math.max(0, ((sum / shuffled.length) * q * (df - q)) / df - q));
  const spacing = (high - low) / (NODES - 1) || 1;
  const zs = Float64Array.from(range(0, NODES + 1), (node) => zOfCdf(cdf((low + node * spacing) ** 4)));
  let [total, squares] = [0, 0];
  for (let b = 0; b < shuffled.length; b++) {
    const along = (shuffled[b] - low) / spacing;
    const node = along | 0;
    const z = zs[node] + (along - node) * (zs[node + 1] - zs[node]);
    total += z;
    squares += z * z;
  }
  const mean = total / shuffled.length;
  const sd = Math.sqrt((squares - total * mean) / (shuffled.length - 1));
  return sd > 0 ? 10 ** log10NormalUpperTail((mean - zOfCdf(cdf(observed))) / sd) : 1;
}

/**
 * Tests one trait against many others at one marker. Shuffling one trait's residuals is the same as shuffling the
 * other's the opposite way, so the first trait's shuffled copies serve every partner and both directions, and a pair
 * costs a few products of a vector with a matrix.
 */
export class CitTester {
  private rows: number[] = [];
  private q = 0;
  private stride = 0;
  private key = '';
  private cause: Split = { onClasses: [], rest: 0 };
  private readonly orders = new Map<number, Int32Array[]>();
  /** A column of ones; the intercept and class contrasts; the first trait's residuals; the second's. */
  private readonly columns: Block;
  /** The shuffled residuals, then each shuffled class contrast; and the products with them. */
  private readonly shuffled: Block;
  private readonly products: Block;
  private readonly statistics: Float64Array;
  private readonly workspace: Workspace;
  private readonly seed: number;
  private readonly shuffles: number;

  constructor(workspace: Workspace, sampleCount: number, seed: number, shuffles: number) {
    this.workspace = workspace;
    this.seed = seed;
    this.shuffles = shuffles;
    this.columns = workspace.scratch((MOST_CLASSES + 4) * paddedLength(sampleCount));
    this.shuffled = workspace.scratch((MOST_CLASSES + 1) * shuffles * paddedLength(sampleCount));
    this.products = workspace.scratch((2 * MOST_CLASSES + 1) * shuffles);
    this.statistics = new Float64Array(shuffles);
  }

  /** `name` tells the first trait and marker apart from the last call's. Samples that lack anything are dropped. */
  test(name: string, classes: Int8Array, y1: Float64Array, y2: Float64Array): Cit | null {
    const rows = range(0, classes.length).filter(
      (i) => classes[i] >= 0 && classes[i] <= 2 && !Number.isNaN(y1[i] + y2[i]),
    );
    if (name !== this.key || rows.length !== this.rows.length || rows.some((row, i) => row !== this.rows[i]))
      this.prepare(name, rows, classes, y1);
    const { q, stride, shuffles, products, cause } = this;
    const df = rows.length - q - 2;
    if (q === 0 || df <= q) return null;
    const effect = this.split(y2, q + 3);
    if (Math.min(cause.rest, effect.rest) < NOTHING_LEFT) return null;
    const { kernel } = this.workspace;
    const covariance = kernel.dot(this.column(q + 2), this.column(q + 3), stride);
    if (1 - covariance ** 2 / (cause.rest * effect.rest) < NOTHING_LEFT) return null;
    kernel.dots(this.column(q + 3), this.shuffled.at, (q + 1) * shuffles, stride, products.at);
    return {
      n: rows.length,
      causal: this.direction(cause, effect, covariance, (MOST_CLASSES + 1) * shuffles, df),
      reactive: this.direction(effect, cause, covariance, shuffles, df),
    };
  }

  private column(index: number): number {
    return this.columns.at + index * this.stride;
  }

  private prepare(name: string, rows: number[], classes: Int8Array, y1: Float64Array): void {
    const { kernel } = this.workspace;
    const { columns, shuffles, shuffled } = this;
    const stride = paddedLength(rows.length);
    const present = [...new Set(rows.map((row) => classes[row]))].sort();
    Object.assign(this, { key: name, rows, stride, q: Math.max(0, present.length - 1) });
    columns.values.fill(0).fill(1, 0, rows.length);
    present.forEach((genotype, k) => {
      rows.forEach((row, i) => (columns.values[(k + 1) * stride + i] = Number(k === 0 || classes[row] === genotype)));
      kernel.residual(this.column(k + 1), this.column(k + 1), columns.at, this.column(1), k, stride, 0);
    });
    if (this.q === 0) return;
    this.cause = this.split(y1, this.q + 2);

    const orders = this.orders.getOrInsertComputed(rows.length, () => {
      const random = new Random(this.seed, 'cit');
      return range(0, shuffles).map(() => random.shuffleInPlace(Int32Array.from(rows.keys())));
    });
    [this.q + 2, ...range(2, this.q + 2)].forEach((source, matrix) =>
      orders.forEach((order, b) => {
        const start = (matrix * shuffles + b) * stride;
        for (let i = 0; i < stride; i++)
          shuffled.values[start + i] = i < order.length ? columns.values[source * stride + order[i]] : 0;
      }),
    );
    for (let k = 0; k < this.q; k++)
      kernel.dots(
        this.column(k + 2),
        shuffled.at,
        shuffles,
        stride,
        this.products.at + (MOST_CLASSES + 1 + k) * shuffles,
      );
  }

  /** Leaves the trait's residuals in that column. */
  private split(values: Float64Array, index: number): Split {
    const { q, stride, columns, rows } = this;
    const { kernel } = this.workspace;
    const own = columns.values.subarray(index * stride, (index + 1) * stride).fill(0);
    for (let i = 0; i < rows.length; i++) own[i] = values[rows[i]];
    const onClasses = range(2, q + 2).map((k) => kernel.dot(this.column(index), this.column(k), stride));
    const rest = kernel.residual(this.column(index), this.column(index), columns.at, this.column(1), q + 1, stride, 0);
    const length = Math.sqrt(rest);
    for (let i = 0; i < rows.length; i++) own[i] *= length;
    return { onClasses, rest };
  }

  /** `leaks` is where, among the products, the cause's shuffled residuals meet each class contrast. */
  private direction(x: Split, y: Split, covariance: number, leaks: number, df: number): CitDirection {
    const { q, shuffles, statistics } = this;
    const products = this.products.values;
    const inner = (a: Split, b: Split): number =>
      a.onClasses.reduce((sum, value, k) => sum + value * b.onClasses[k], 0);
    const [xx, yy, xy] = [inner(x, x) + x.rest, inner(y, y) + y.rest, inner(x, y) + covariance];
    const fOf = (without: number, within: number, terms: number, left: number): number =>
      (Math.max(0, without - within) / terms / within) * left;
    for (let b = 0; b < shuffles; b++) {
      let [fitted, shared, rest] = [0, products[b], x.rest];
      for (let k = 0; k < q; k++) {
        const leak = products[leaks + k * shuffles + b];
        fitted += (x.onClasses[k] + leak) ** 2;
        shared += (x.onClasses[k] + leak) * y.onClasses[k];
        rest -= leak * leak;
      }
      statistics[b] = fOf(yy - (shared * shared) / (fitted + rest), y.rest - products[b] ** 2 / rest, q, df);
    }
    const yGivenBoth = y.rest - covariance ** 2 / x.rest;
    const f = fOf(yy - (xy * xy) / xx, yGivenBoth, q, df);
    const ps = [
      fUpperTail(fOf(yy, y.rest, q, df + 1), q, df + 1),
      fUpperTail(fOf(xx - (xy * xy) / yy, x.rest - covariance ** 2 / y.rest, q, df), q, df),
      fUpperTail(fOf(y.rest, yGivenBoth, 1, df), 1, df),
      equivalenceP(f, statistics, q, df),
    ];
    return { ps, f, df: [q, df] };
  }
}
