// A position's columns are orthonormal on all the samples, but not on those of a trait with gaps. Making them so again
// would mean rewriting the genome for each trait. Their products with each other are instead corrected for the few
// samples that are absent, and for the covariates as refitted without those.
import { SINGULAR } from '../numerics/cholesky.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Adjustment } from '../study/adjustment.ts';
import type { Chromosome } from './genome.ts';

/** One chromosome on some of the samples. Each array runs along its positions. */
export class SubsetFit {
  /** Of L D L', row by row: L below the diagonal, and on it 1 / D, or 0 for a column that adds nothing. */
  private readonly factor: Float64Array[][] = [];
  private readonly width: number;

  /** `onCovariates` holds the products of each of the adjustment's covariates with each of the chromosome's columns. */
  constructor(workspace: Workspace, chromosome: Chromosome, adjustment: Adjustment, onCovariates: Float64Array) {
    const { width, columns, covariates } = chromosome;
    const { stride } = covariates;
    const positions = chromosome.end - chromosome.start;
    const absent = adjustment.listAbsent();
    this.width = width;
    for (let a = 0; a < width; a++) {
      const row: Float64Array[] = (this.factor[a] = []);
      for (let b = 0; b <= a; b++) {
        const { at, values } = workspace.scratch(positions, { zeroed: false });
        const [first, second] = [columns + b * stride, columns + a * stride];
        workspace.kernel.lessOnRows(absent.at, absent.count, first, second, positions, width * stride, +(a === b), at);
        for (let k = 0; k < onCovariates.length; k += positions * width)
          for (let i = 0; i < positions; i++)
            values[i] -= onCovariates[k + i * width + a] * onCovariates[k + i * width + b];
        row.push(values);
      }
      this.factorise(a);
    }
  }

  /** From a trait's products with the columns, which it spoils, the share that each position explains. Returns the largest. */
  explain(products: Float64Array, shares: Float64Array): number {
    const { factor, width } = this;
    shares.fill(0);
    for (let a = 0; a < width; a++) {
      for (let b = 0; b < a; b++) {
        const weight = factor[a][b];
        for (let i = 0; i < shares.length; i++) products[i * width + a] -= weight[i] * products[i * width + b];
      }
      const inverse = factor[a][a];
      for (let i = 0; i < shares.length; i++)
        shares[i] += products[i * width + a] * products[i * width + a] * inverse[i];
    }
    let highest = 0;
    for (let i = 0; i < shares.length; i++) if (shares[i] > highest) highest = shares[i];
    return highest;
  }

  private factorise(a: number): void {
    const row = this.factor[a];
    const own = row[a];
    for (let b = 1; b < a; b++) {
      for (let k = 0; k < b; k++) {
        const [cell, earlier, weight] = [row[b], row[k], this.factor[b][k]];
        for (let i = 0; i < own.length; i++) cell[i] -= earlier[i] * weight[i];
      }
    }
    for (let b = 0; b < a; b++) {
      const [cell, inverse] = [row[b], this.factor[b][b]];
      for (let i = 0; i < own.length; i++) {
        own[i] -= cell[i] * cell[i] * inverse[i];
        cell[i] *= inverse[i];
      }
    }
    for (let i = 0; i < own.length; i++) own[i] = own[i] > SINGULAR ? 1 / own[i] : 0;
  }
}
