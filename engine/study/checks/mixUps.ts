// Whether each sample's traits fit its own genotypes, after the idea of Westra et al. (2011) and Broman et al. (2015).
import { choleskyInPlace, dotProduct, forwardSolveInPlace } from '../../numerics/cholesky.ts';
import { inBlocks, mean, median, range } from '../../numerics/lists.ts';
import { lodOfCorrelation } from '../../numerics/tails.ts';
import { paddedLength, type Workspace } from '../../numerics/workspace.ts';
import type { CheckResult } from '../../words/checks.ts';
import { counted } from '../../words/numbers.ts';
import { createCovariateBasis } from '../adjustment.ts';
import { FILE_ATTRIBUTE } from '../assemble.ts';
import { groupSamples, valuesAt } from '../selection.ts';
import { SEX_NAME, type Study } from '../study.ts';
import { adjustedValues, createTraitMatrix } from '../traitMatrix.ts';
import type { MarkerPanel, TraitPanel } from './panels.ts';

const FEWEST_SAMPLES = 20;
const FEWEST_IN_A_GROUP = 15;
const FEWEST_PREDICTORS = 8;
const MOST_PREDICTORS = 120;
const REPEAT = 0.85;
/** The likelihood ratio that flags a sample. In simulations with few, weak loci, 1 sound sample in 250 reaches it. */
const FLAGGING_ODDS = 10;
/** Degrees of freedom of the residuals. Heavy tails keep a merely noisy sample from fitting someone else by luck. */
const TAILS = 10;

/** A trait with a strong locus: its values in the samples, and what each genotyped animal's dosage predicts. */
interface Predictor {
  marker: number;
  observed: Float64Array;
  expected: Float64Array;
}

/** `rows` are the samples' places in the trait panel, and `own` theirs in the marker panel. */
function findPredictors(
  workspace: Workspace,
  study: Study,
  traits: TraitPanel,
  markers: MarkerPanel,
  rows: number[],
  own: number[],
): Predictor[] {
  const [n, stride] = [rows.length, paddedLength(rows.length)];
  const groups = groupSamples(
    rows.map((row) => traits.samples[row]),
    study.attributes.filter(({ name }) => SEX_NAME.test(name) || name === FILE_ATTRIBUTE),
  );
  // Centring a small group, such as a few animals of the wrong sex, would take out much of their own signal.
  const indicators = groups
    .filter(({ length }) => length >= FEWEST_IN_A_GROUP)
    .slice(1)
    .map((members) => new Float64Array(n).map((_, i) => Number(members.includes(i))));
  const { covariates } = createCovariateBasis(workspace, n, stride, indicators);
  const adjusted = (count: number, valuesOf: (i: number) => Float64Array): ReturnType<typeof createTraitMatrix> =>
    createTraitMatrix(workspace, covariates, workspace.scratch(count * stride), count, valuesOf);
  const y = adjusted(traits.usable.length, (i) =>
    valuesAt(adjustedValues(workspace, traits.covariates, traits.matrix, traits.usable[i]), rows),
  );
  const x = adjusted(markers.filled.length, (i) => valuesAt(markers.filled[i], own));

  const least = Math.max(5, Math.log10(x.count * y.count));
  const all = workspace.columnList(x.columns, stride, range(0, x.count));
  const products = workspace.scratch(24 * x.count);
  const peaks = inBlocks(range(0, y.count), 24).flatMap((block) => {
    workspace.product(workspace.columnList(y.columns, stride, block), block.length, all, x.count, stride, products.at);
    return block.flatMap((trait, i) => {
      const r = products.values.subarray(i * x.count, (i + 1) * x.count);
      let marker = 0;
      for (let other = 1; other < r.length; other++) if (Math.abs(r[other]) > Math.abs(r[marker])) marker = other;
      const lod = lodOfCorrelation(r[marker], y.adjustedN[trait]);
      return lod >= least && y.n[trait] > 0.8 * n ? [{ trait, marker, lod }] : [];
    });
  });
  // Each chromosome gives its best in turn, since many traits at one locus say no more than a few.
  const byChromosome = Map.groupBy(
    peaks.sort((a, b) => b.lod - a.lod),
    ({ marker }) => markers.chromosomes[marker] ?? marker,
  );
  const inTurn = [...byChromosome.values()].flatMap((ranked) => ranked.map((peak, rank) => ({ ...peak, rank })));
  const chosen: typeof inTurn = [];
  const column = (trait: number): number => y.columns + trait * stride;
  for (const peak of inTurn.sort((a, b) => a.rank - b.rank || b.lod - a.lod)) {
    if (chosen.length >= Math.min(MOST_PREDICTORS, n / 1.5)) break;
    // Nor do two probes of one gene, or two time points of one curve, say more than one.
    const repeats = ({ trait }: typeof peak): boolean =>
      Math.abs(workspace.kernel.dot(column(trait), column(peak.trait), stride)) > REPEAT;
    if (!chosen.some(repeats)) chosen.push(peak);
  }
  return chosen.map(({ trait, marker }) => {
    const observed = adjustedValues(workspace, covariates, y, trait);
    const centre = mean([...valuesAt(markers.filled[marker], own)]);
    const dosages = markers.filled[marker].map((dosage) => dosage - centre);
    const present = range(0, n).filter((i) => !Number.isNaN(observed[i]));
    const slope =
      mean(present.map((i) => observed[i] * dosages[own[i]])) / mean(present.map((i) => dosages[own[i]] ** 2));
    const expected = dosages.map((dosage) => slope * dosage);
    // A missing value takes the side of the sample's own genotype.
    return { marker, expected, observed: observed.map((value, i) => (Number.isNaN(value) ? expected[own[i]] : value)) };
  });
}

/** Drawn toward zero by the share of their size that sampling noise explains (Schäfer and Strimmer 2005). `weight` is one sample's. */
function shrunkCovariances(columns: Float64Array[]): { noise: Float64Array; weight: number } {
  const n = columns[0].length;
  const covariances = columns.map((a) => columns.map((b) => dotProduct(a, b, n) / n));
  const squares = covariances.flatMap((row, a) =>
    row.slice(0, a).map((value, b) => value ** 2 / (row[a] * covariances[b][b]) || 0),
  );
  const kept = 1 - Math.min(1, Math.max(0.05, 1 / n / mean(squares)));
  // Columns have length 1 or less. The small addition keeps a trait that its marker explains wholly from deciding alone.
  const noise = covariances.flatMap((row, a) => row.map((value, b) => (a === b ? value + 0.01 / n : kept * value)));
  return { noise: Float64Array.from(noise), weight: kept / n };
}

/** A sample's squared distances, in units of the residuals' covariance. */
interface Misfit {
  /** To what each animal's genotypes predict. */
  toAnimals: Float64Array;
  /** To an animal that was never genotyped, whose traits spread more widely by this log volume. */
  toStranger: number;
  logVolume: number;
}

function findMisfits(predictors: Predictor[], own: number[]): Misfit[] {
  const k = predictors.length;
  const solved = (factor: Float64Array, vector: Float64Array): Float64Array => {
    forwardSolveInPlace(factor, k, k, vector);
    return vector;
  };
  const squared = (vector: Float64Array): number => dotProduct(vector, vector, k);
  const { noise, weight } = shrunkCovariances(
    predictors.map(({ observed, expected }) => observed.map((value, i) => value - expected[own[i]])),
  );
  choleskyInPlace(noise, k, k);
  const [samples, animals] = (['observed', 'expected'] as const).map((side) =>
    Array.from(predictors[0][side], (_, i) =>
      solved(
        noise,
        Float64Array.from(predictors, (predictor) => predictor[side][i]),
      ),
    ),
  );
  const genetic = range(0, k).map((a) => Float64Array.from(animals, (animal) => animal[a]));
  const whole = Float64Array.from(
    genetic.flatMap((x, a) =>
      genetic.map((y, b) => Number(a === b) + dotProduct(x, y, animals.length) / animals.length),
    ),
  );
  choleskyInPlace(whole, k, k);
  const lengths = Float64Array.from(animals, squared);
  return samples.map((sample, i) => {
    // The sample's own residual is taken back out of the covariance (Sherman and Morrison), or it would excuse itself.
    const residual = sample.map((value, a) => value - animals[own[i]][a]);
    const [wideSample, wideResidual] = [solved(whole, sample.slice()), solved(whole, residual.slice())];
    const [left, wideLeft] = [residual, wideResidual].map((vector) => 1 - weight * squared(vector));
    const [length, along] = [squared(sample), dotProduct(sample, residual, k)];
    return {
      toAnimals: lengths.map((other, j) => {
        const plain = length + other - 2 * dotProduct(sample, animals[j], k);
        return Math.max(0, plain + (weight * (along - dotProduct(animals[j], residual, k)) ** 2) / left);
      }),
      toStranger: squared(wideSample) + (weight * dotProduct(wideSample, wideResidual, k) ** 2) / wideLeft,
      logVolume: k * mean(range(0, k).map((a) => Math.log(whole[a * k + a]))) + Math.log(wideLeft / left) / 2,
    };
  });
}

export function checkMixUps(workspace: Workspace, study: Study, traits: TraitPanel, markers: MarkerPanel): CheckResult {
  const place = new Map(markers.samples.map((sample, i) => [sample, i]));
  const rows = [...traits.samples.keys()].filter((row) => place.has(traits.samples[row]));
  const own = rows.map((row) => place.get(traits.samples[row])!);
  const enough = rows.length >= FEWEST_SAMPLES && markers.filled.length > 0;
  const predictors = enough ? findPredictors(workspace, study, traits, markers, rows, own) : [];
  const k = predictors.length;
  const misfits = k < FEWEST_PREDICTORS ? [] : findMisfits(predictors, own);
  if (!(median(misfits.map(({ logVolume }) => logVolume)) > Math.log(FLAGGING_ODDS)))
    return {
      findings: [],
      plots: [],
      notes: [`${traits.title}: too few traits have a strong locus to tell samples apart.`],
    };

  const distance = misfits.map(({ toAnimals }) => toAnimals);
  const usual = median(own.map((animal, i) => distance[i][animal]));
  const logRatioAt = (i: number, misfit: number): number =>
    ((TAILS + k) / 2) * Math.log((TAILS + distance[i][own[i]]) / (TAILS + misfit));
  const logRatio = (i: number, animal: number): number => logRatioAt(i, distance[i][animal]);
  const rowOf = new Map(own.map((animal, i) => [animal, i]));
  const nameOf = (animal: number): string => study.samples[markers.samples[animal]];
  const judged = own.map((self, i) => {
    const others = range(0, markers.samples.length).filter((animal) => animal !== self);
    // Half of the doubt is that the two were exchanged, for which the other sample is a second witness.
    const logOdds = others.map((animal) => {
      const back = rowOf.has(animal) ? logRatio(rowOf.get(animal)!, self) : 0;
      return logRatio(i, animal) + Math.max(0, back) + Math.log((1 + Math.exp(-Math.abs(back))) / 2);
    });
    const odds = logOdds.map((value) => Math.exp(Math.min(value, 600)));
    const best = others.reduce((a, b) => (distance[i][b] < distance[i][a] ? b : a));
    const typed = predictors.filter(({ marker }) => !Number.isNaN(markers.typed[marker][self])).length;
    const stranger = Math.exp(logRatioAt(i, misfits[i].toStranger) - misfits[i].logVolume);
    // The second witness alone cannot convict a sample that fits its own genotypes best.
    const doubt = ((logRatio(i, best) > 1 ? mean(odds) : 0) + stranger) / 2;
    const flagged = doubt > FLAGGING_ODDS && typed > k / 2;
    const clear =
      odds[others.indexOf(best)] / odds.length > 0.95 * mean(odds) && logRatio(i, best) > Math.log(stranger);
    return { self, best, flagged, clear, x: distance[i][self] / usual, y: distance[i][best] / usual };
  });
  const findings = judged
    .filter(({ flagged }) => flagged)
    .map(({ self, best, clear }) => {
      const other = judged.at(rowOf.get(best) ?? judged.length);
      const mutual = other?.flagged && other.best === self;
      const text = clear
        ? `Its traits in ${traits.title} fit the genotypes of ${nameOf(best)}, not its own${mutual ? ', and the other way round: a likely swap' : ''}.`
        : `Its traits in ${traits.title} do not fit its own genotypes, nor clearly those of any one animal.`;
      return { of: 'sample' as const, name: nameOf(self), text };
    });
  const points = judged.map(({ self, x, y, flagged }) => ({ name: nameOf(self), x, y, flagged }));
  return {
    findings,
    notes: [`${traits.title}: ${counted(rows.length, 'sample')}, by ${counted(k, 'trait')} with a strong locus.`],
    plots: [
      {
        title: traits.title,
        x: 'Misfit to its own genotypes (1 is usual)',
        y: 'Misfit to the best other animal',
        points,
        line: 'diagonal',
      },
    ],
  };
}
