import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { afterSurvey, prepareBackground } from '../../../engine/confidence/background.ts';
import { explainConfidence } from '../../../engine/confidence/explanation.ts';
import { Judge, type Grounds } from '../../../engine/confidence/judge.ts';
import { findNeighbours, neighboursOf } from '../../../engine/confidence/neighbours.ts';
import { surveyTile } from '../../../engine/confidence/shortlists.ts';
import { inBlocks, range } from '../../../engine/numerics/lists.ts';
import { Random } from '../../../engine/numerics/random.ts';
import { tileSizes } from '../../../engine/study/correlatedPairs.ts';
import { formatConfidence } from '../../../engine/words/confidence.ts';
import { FITTED_STRUCTURES } from '../../../engine/words/simulation.ts';
import { fitLogistic } from '../../../scripts/confidence/logistic.ts';
import { expectNear, pearson, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';
import { runStudy } from '../../support/simulation.ts';

function judged(cross) {
  const { study, workspace, ...prepared } = cross.prepare();
  const { background, names } = prepareBackground(workspace, study, prepared, {
    traits: range(0, study.traits.length),
    transform: 'none',
  });
  const grounds = (a, b) => new Judge(workspace, background).grounds(names.indexOf(a), names.indexOf(b)) as Grounds;
  return { background, names, grounds, explain: (a, b) => explainConfidence(grounds(a, b), a, b, names) };
}

function planted(n = 400, others = 80) {
  const cross = new Cross(3, n)
    .add('Hub', { sim1_004: 0.55 })
    .add('Left', { Hub: 0.85 })
    .add('Right', { Hub: 0.65, sim2_004: 0.4 })
    .add('Far', { Right: 0.7, sim3_004: 0.4 })
    .add('Anchored', { sim4_004: 0.5, '~private': 0.85 })
    .add('Adrift', { '~private': 0.85 });
  for (const i of range(0, others)) cross.add(`Other${i}`);
  return cross;
}

describe('a planted network', () => {
  const cross = planted();
  const { background, names, grounds, explain } = judged(cross);

  test('true arrows are believed, and their reverses are not', () => {
    for (const [a, b] of [
      ['Hub', 'Right'],
      ['Right', 'Far'],
      ['Hub', 'Left'],
    ]) {
      expect(grounds(a, b).confidence, `${a} ${b}`).toBeGreaterThan(0.7);
      expect(grounds(b, a).confidence).toBe(grounds(a, b).reverse);
      expect(grounds(a, b).confidence + grounds(a, b).reverse).toBeLessThanOrEqual(1);
    }
  });

  test('two targets of one regulator are doubted, though LEO.NB gives them an arrow, and the regulator is named', () => {
    expect(cross.orient('Left', 'Right').a.oca).toBeGreaterThan(0.3);
    const { confidence, considerations } = explain('Left', 'Right');
    expect(confidence).toBeLessThan(0.3);
    expect(considerations.find(({ of }) => of === 'rivals')).toMatchObject({
      trend: -1,
      text: expect.stringMatching(/^Hub may drive both/),
    });
  });

  test('a mediator is told from a rival', () => {
    expect(explain('Hub', 'Far').considerations.find(({ of }) => of === 'rivals').text).toMatch(
      /^Right may lie between them/,
    );
  });

  test('an arrow from a trait with no locus stays under 0.5, and says why', () => {
    const { confidence, sentence } = explain('Adrift', 'Anchored');
    expect(confidence).toBeLessThan(0.5);
    expect(sentence).toContain('Adrift has no clear locus');
  });

  test('the figures in the explanation are those of plain regressions', () => {
    const { Left, Right, Hub } = cross.traits;
    const given = (column) => {
      const fit = regression([column], range(0, cross.n));
      return pearson(fit.residuals(Left), fit.residuals(Right));
    };
    const { r, rival, rGivenLocus, targetPartners } = grounds('Left', 'Right');
    const strongest = cross.markers
      .map(({ dosages }) => dosages)
      .sort((a, b) => pearson(b, Left) ** 2 - pearson(a, Left) ** 2)[0];
    const closeness = cross.measured
      .filter(([name]) => name !== 'Right')
      .map(([name, values]) => ({ name, size: Math.abs(pearson(values, Right)) }));
    // Traits are multiplied as 16-bit integers.
    expectNear(r, pearson(Left, Right), 1e-4);
    expectNear(rival.explained, Math.min(1, 1 - given(Hub) / r), 1e-3);
    expectNear(rGivenLocus, given(strongest), 1e-3);
    expect(targetPartners).toBe(closeness.filter(({ size }) => size >= 0.3).length);
    expect(neighboursOf(background.neighbours, names.indexOf('Right')).map((trait) => names[trait])).toEqual(
      closeness
        .sort((a, b) => b.size - a.size)
        .slice(0, 6)
        .map(({ name }) => name),
    );
  });
});

test('a source with no locus passes 0.5 once a third trait goes with the target through it, and that trait is named', () => {
  const cross = planted().add('Upper').add('Middle', { Upper: 0.6 }).add('Lower', { Middle: 0.6, sim5_004: 0.5 });
  const { confidence, sentence } = judged(cross).explain('Middle', 'Lower');
  expect(confidence).toBeGreaterThan(0.5);
  expect(sentence).toContain('Upper goes with Lower only through Middle');
});

test('a survey of tiles, in any order and of any of the traits, finds the same neighbours as a search', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 5, max: 70 }), fc.integer({ min: 2, max: 66 }), (seed, side, count) => {
      const random = new Random(seed, 'survey');
      // Twins tie exactly, and traits that are rarely measured may not be rivals.
      const cross = planted(80, 60);
      for (const i of range(0, 9)) cross.traits[`Other${i}`].set(cross.traits.Hub);
      for (const i of range(9, 20)) cross.traits[`Other${i}`].fill(NaN, random.below(80));
      const traits = random
        .shuffleInPlace(range(0, 66))
        .slice(0, count)
        .sort((a, b) => a - b);
      const { study, workspace, ...prepared } = cross.prepare({ traits });
      const [searched, surveyed] = [0, 1].map(
        () => prepareBackground(workspace, study, prepared, { traits, transform: 'none' }).background,
      );
      const groups = inBlocks(range(0, count), side);
      const tiles = groups.flatMap((rows, i) => [null, ...groups.slice(i + 1)].map((columns) => ({ rows, columns })));
      for (const tile of random.shuffleInPlace(tiles))
        workspace.withScratch(() => surveyTile(workspace, surveyed, tile, tileSizes(workspace, prepared.cohort, tile)));
      for (const background of [searched, afterSurvey(surveyed)])
        findNeighbours(workspace, background, background.numbers);
      expect(surveyed.neighbours).toEqual(searched.neighbours);
    }),
    { numRuns: 25 },
  );
});

test('outside what was calibrated there is a reason and no number', () => {
  expect(judged(planted(400, 20)).explain('Hub', 'Right')).toMatchObject({
    confidence: null,
    sentence: expect.stringMatching(/50 traits/),
  });
  expect(judged(planted(45)).explain('Hub', 'Right')).toMatchObject({
    confidence: null,
    sentence: expect.stringMatching(/50 samples/),
  });
  // Many traits, but measured on other animals.
  const apart = planted();
  for (const [name, values] of apart.measured) values.fill(NaN, ...(name.startsWith('Other') ? [0, 300] : [300]));
  expect(judged(apart).grounds('Hub', 'Right')).toBe('fewTraits');
});

test.each(['cascade', 'clusters'])(
  'on %s, which it was not fitted to, it beats OCA and is not overconfident',
  (structure) => {
    expect(FITTED_STRUCTURES).not.toContain(structure);
    const find = runStudy({ structures: [structure], samples: [300], replicates: 2, genePositions: true, seed: 7 });
    expect(find(structure, 'confidence_50').listedFalse).toBeLessThan(find(structure, 'paper_oca').listedFalse / 2);
    expect(find(structure, 'confidence_80').correct).toBeGreaterThan(2 * 50);
    expect(find(structure, 'confidence_80').precision).toBeGreaterThan(0.85);
  },
);

test('a logistic regression on one factor gives the log odds of its table', () => {
  const cell = (count, outcome, exposed) =>
    range(0, count).map(() => ({ outcome, columns: [0, 1], values: [1, exposed] }));
  const [intercept, slope] = fitLogistic(
    [cell(10, true, 0), cell(30, false, 0), cell(25, true, 1), cell(5, false, 1)].flat(),
    Matrix.zeros(2, 2),
  );
  expectNear(intercept, Math.log(10 / 30));
  expectNear(slope, Math.log(25 / 5 / (10 / 30)));
});

test('a confidence is never shown as certain, nor rounded up to the bar', () => {
  expect([0.9999, 0.4999, 0.5, 0.001, null].map(formatConfidence)).toEqual(['0.99', '0.49', '0.50', '<0.01', '–']);
});
