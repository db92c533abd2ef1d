import { describe, expect, test } from 'vitest';
import { openEdge } from '../../../engine/edge/edge.ts';
import { weighEvidence } from '../../../engine/edge/evidence.ts';
import { countAsStrong, permutationP } from '../../../engine/edge/permutation.ts';
import { edgePoints } from '../../../engine/edge/points.ts';
import { Rescorer } from '../../../engine/edge/rescorer.ts';
import { robustness } from '../../../engine/edge/robustness.ts';
import { stability } from '../../../engine/edge/stability.ts';
import { listOf } from '../../../engine/neo/candidates.ts';
import { mean, range } from '../../../engine/numerics/lists.ts';
import { markerLods } from '../../../engine/qtl/lodCurves.ts';
import { valuesAt } from '../../../engine/study/selection.ts';
import { expectNear, pearson, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';

function edgeOf(cross, options = {}) {
  const { study, workspace, orienting, samples } = cross.orienting(options);
  const { cohort, rules, candidates } = orienting;
  const open = (traits, seed = 1) =>
    openEdge(workspace, { cohort }, seed, {
      traits,
      rules,
      thresholdZ: Math.min(...candidates.thresholds),
      manual: traits.map((trait) => listOf(candidates.manual, trait)),
    });
  return { study, samples, workspace, cohort, open, edge: open([0, 1]) };
}

const causal = (n = 300) => new Cross(1, n).add('A', { sim1_004: 0.5 }).add('B', { A: 0.55, sim2_004: 0.45 });
const manual = { A: ['sim1_004'], B: ['sim2_004'] };

test("LODs, Fisher's Z tests and plotted points equal plain regressions", () => {
  const cross = causal().lose('B', 0.1);
  const { edge, study, samples, workspace, cohort } = edgeOf(cross, { manual });
  const { A, B } = cross.traits;
  const marker = cross.marker('sim1_004');
  const rows = range(0, cross.n).filter((i) => !Number.isNaN(B[i]));
  const partial = (x, y, given) => pearson(...([x, y].map(regression(given, rows).residuals) as [number[], number[]]));

  const { source, correlation, linkage } = weighEvidence(edge);
  expectNear(source.anchors[0].other.z, Math.atanh(partial(marker, B, [])) * Math.sqrt(rows.length - 3));
  expectNear(source.anchors[0].otherGivenOwn.z, Math.atanh(partial(marker, B, [A])) * Math.sqrt(rows.length - 4));
  expectNear(correlation.givenAnchors.r, partial(A, B, [marker, cross.marker('sim2_004')]));
  expectNear(linkage[0].r, partial(marker, cross.marker('sim2_004'), []));
  const rss = (given) =>
    regression(given, rows)
      .residuals(B)
      .reduce((sum, value) => sum + value * value, 0);
  expectNear(markerLods(workspace, cohort, [1])[0][3], (rows.length / 2) * Math.log10(rss([]) / rss([marker])));

  const points = edgePoints(edge, (index) => valuesAt(study.dosages(index), samples));
  const ids = points.samples.map((sample) => samples[sample]);
  expect(points.anchors[0].genotypes).toEqual(ids.map((i) => marker[i]));
  expectNear(
    pearson(
      points.traits[1],
      ids.map((i) => B[i]),
    ),
    1,
  );
  expectNear(pearson(points.givenAnchors[0], points.givenAnchors[1]), correlation.givenAnchors.r);
  expectNear(pearson(points.anchors[0].otherGivenOwn.values, regression([A], ids).residuals(B)), 1);
  expectNear(points.anchors[0].own.means[2].mean, mean(points.traits[0].filter((_, i) => marker[ids[i]] === 2)));
});

test('robustness keeps adding markers past three, and each step equals an analysis with that K', () => {
  const loci = Object.fromEntries([1, 2, 3, 4, 5].map((chromosome) => [`sim${chromosome}_004`, 0.33]));
  const cross = new Cross(1, 400).add('A', loci).add('B', { A: 0.55, sim7_004: 0.45 });
  const steps = robustness(edgeOf(cross).edge);
  expect(steps.map(({ markers }) => markers[0].length).slice(0, 5)).toEqual([1, 2, 3, 4, 5]);
  const { a, b } = cross.orient('A', 'B', {
    rules: { method: 'combined', greedyK: 4, forwardK: 4, dropRedundant: true, maxAnchors: 12 },
  });
  [a.oca, b.oca, a.cpa, b.cpa].forEach((score, i) => expectNear([...steps[3].oca, ...steps[3].cpa][i], score));
});

describe('trying to break an edge', () => {
  test('reweighting samples equals a fresh analysis of the resampled data, covariates included', () => {
    const cross = causal(120).add('age');
    const options = { manual, adjust: ['age'] };
    const { edge, samples } = edgeOf(cross, options);
    const counts = Uint16Array.from(samples, () => cross.random.below(3));
    const drawn = samples.flatMap((sample, i) => Array(counts[i]).fill(sample));
    const resampled = new Cross(1, drawn.length);
    resampled.markers = cross.markers.map((marker) => ({ ...marker, dosages: valuesAt(marker.dosages, drawn) }));
    for (const [name, values] of Object.entries(cross.traits)) resampled.traits[name] = valuesAt(values, drawn);
    expectNear(new Rescorer(edge).weighted(counts).oca, resampled.orient('A', 'B', options).a.oca);
  });

  test('a clear arrow survives the bootstrap and the loss of any one sample', () => {
    const { bootstrap, decisive } = stability(edgeOf(causal()).edge);
    expect([bootstrap.outcomes[0].outcome, decisive]).toEqual(['arrow', []]);
    expect(bootstrap.outcomes[0].share).toBeGreaterThan(0.95);
  });

  test('an arrow that rests on one outlier in a rare genotype names that animal', () => {
    const cross = new Cross(2, 100).add('A').add('B', { A: 0.6, sim2_004: 0.6 });
    cross.markers[0].dosages = cross.markers[0].dosages.map((_, i) => Number(i < 2));
    cross.traits.A[0] = 4.5;
    cross.traits.A[1] = 1.8;
    cross.traits.B[0] = 2.7;
    const { edge, samples } = edgeOf(cross);
    expect(weighEvidence(edge).verdict).toBe('supported');
    expect(stability(edge).decisive.map(({ sample }) => samples[sample])).toContain(0);
  });

  test('taking out the measurement error that was put in turns a false arrow round', () => {
    const cross = new Cross(1, 3000).add('A', { sim1_004: 0.5 }).add('B', { A: 0.95 });
    cross.traits.A = cross.traits.A.map((value) => Math.sqrt(0.6) * value + Math.sqrt(0.4) * cross.random.normal());
    const { edge } = edgeOf(cross);
    expect(weighEvidence(edge).source.trait).toBe(1);
    const reversal = stability(edge).measurementError[1].find(({ verdict }) => verdict === 'reversed');
    expect(reversal.share).toBeGreaterThan(0.1);
    expect(reversal.share).toBeLessThan(0.45);
  });
});

describe('permutation p-values', () => {
  const pOf = (edge, shuffles) => permutationP(countAsStrong(edge, range(0, shuffles)), shuffles);

  test.each([
    ['significant anchors', {}],
    ["the original's selection", { rules: { method: 'combined' } }],
    ['manual anchors', { manual: Object.fromEntries(range(0, 300).map((i) => [`T${1000 + i}a`, ['sim1_002']])) }],
  ])('are uniform for correlated traits with no locus, under %s', (_, options) => {
    const cross = new Cross(7, 80, 5, 20);
    for (const i of range(0, 300))
      cross
        .add(`T${1000 + i}a`)
        .add(`T${1000 + i}b`, { [`T${1000 + i}a`]: 0.6 })
        .lose(`T${1000 + i}b`, 0.05);
    const { open, workspace } = edgeOf(cross, options);
    const ps = range(0, 300)
      .map((i) => workspace.withScratch(() => pOf(open([2 * i, 2 * i + 1], i), 99)))
      .sort((a, b) => a - b);
    // Kolmogorov-Smirnov at 1%.
    expect(Math.max(...ps.map((p, i) => Math.abs(p - (i + 0.5) / ps.length)))).toBeLessThan(
      1.63 / Math.sqrt(ps.length),
    );
    expect(ps.filter((p) => p <= 0.05).length).toBeLessThan(25);
  });

  test('are never 0, however strong the edge', () => {
    expect(pOf(edgeOf(causal(1000)).edge, 199)).toBe(1 / 200);
  });
});
