interface Moments {
  mean: number;
  sd: number;
  lowest: number;
  highest: number;
}

function momentsOf(dosages: Float64Array): Moments {
  let [count, sum, squares, lowest, highest] = [0, 0, 0, Infinity, -Infinity];
  for (const dosage of dosages) {
    if (Number.isNaN(dosage)) continue;
    count++;
    sum += dosage;
    squares += dosage * dosage;
    lowest = Math.min(lowest, dosage);
    highest = Math.max(highest, dosage);
  }
  if (count === 0) return { mean: 0, sd: 0, lowest: 0, highest: 0 };
  const mean = sum / count;
  return { mean, sd: lowest === highest ? 0 : Math.sqrt(squares / count - mean * mean), lowest, highest };
}

const FEWEST_SHARED_CALLS = 10;

export function correlationWhereTyped(x: Float64Array, y: Float64Array): number {
  let [n, sx, sy, sxx, syy, sxy] = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    if (Number.isNaN(x[i]) || Number.isNaN(y[i])) continue;
    n++;
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    syy += y[i] * y[i];
    sxy += x[i] * y[i];
  }
  const spread = (n * sxx - sx * sx) * (n * syy - sy * sy);
  // Kept just inside 1, so that two flanking markers that disagree still give an answer.
  return n >= FEWEST_SHARED_CALLS && spread > 0 ? (0.9999 * (n * sxy - sx * sy)) / Math.sqrt(spread) : 0;
}

/**
 * Fills the missing genotypes of one chromosome (markers in map order) with their expected dosage: the linear
 * prediction from the nearest typed marker on each side. Linkage is measured in the data, so a physical map serves as
 * well as a genetic one. A marker with no typed neighbour gets its mean.
 */
export function fillExpectedDosagesInPlace(chromosome: Float64Array[]): void {
  if (!chromosome.some((dosages) => dosages.includes(NaN))) return;
  const typed = chromosome.map((dosages) => dosages.slice());
  const moments = typed.map(momentsOf);
  const informative = (marker: number, sample: number): boolean =>
    moments[marker].sd > 0 && !Number.isNaN(typed[marker][sample]);
  const left = new Int32Array(typed[0].length).fill(-1);
  const right = new Int32Array(typed[0].length);

  chromosome.forEach((filled, marker) => {
    const { mean, sd, lowest, highest } = moments[marker];
    const linkage = new Map<number, number>();
    const flank = (other: number, sample: number): { r: number; score: number } => {
      if (other < 0 || other >= typed.length) return { r: 0, score: 0 };
      const r = linkage.getOrInsertComputed(other, () => correlationWhereTyped(typed[marker], typed[other]));
      return { r, score: (typed[other][sample] - moments[other].mean) / moments[other].sd };
    };
    for (let sample = 0; sample < filled.length; sample++) {
      if (!Number.isNaN(filled[sample])) {
        if (sd > 0) left[sample] = marker;
        continue;
      }
      right[sample] = Math.max(right[sample], marker + 1);
      while (right[sample] < typed.length && !informative(right[sample], sample)) right[sample]++;
      const a = flank(left[sample], sample);
      const b = flank(right[sample], sample);
      // Along a chromosome the two flanks are correlated only through the marker between them.
      const score = (a.r * (1 - b.r ** 2) * a.score + b.r * (1 - a.r ** 2) * b.score) / (1 - (a.r * b.r) ** 2);
      filled[sample] = Math.min(highest, Math.max(lowest, mean + sd * score));
    }
  });
}
