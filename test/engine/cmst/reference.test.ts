import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CitTester } from '../../../engine/cmst/cit.ts';
import { positionNamed } from '../../../engine/cmst/choosePairs.ts';
import { FourModels, FITS_OF_MODEL } from '../../../engine/cmst/fourModels.ts';
import { SelectionTests } from '../../../engine/cmst/selectionTests.ts';
import { range, sum } from '../../../engine/numerics/lists.ts';
import { log10MaxOfThreeTail } from '../../../engine/numerics/maxOfThree.ts';
import { adjustLog10P } from '../../../engine/numerics/multipleTesting.ts';
import { chromosomeDesign } from '../../../engine/qtl/chromosomeDesign.ts';
import { chromosomeAt, nearestPosition } from '../../../engine/qtl/genome.ts';
import { findPeaks, lodCurve } from '../../../engine/qtl/peaks.ts';
import { valuesAt } from '../../../engine/study/selection.ts';
import { normalScores } from '../../../engine/study/transforms.ts';
import { P_NAMES } from '../../../engine/words/cmst.ts';
import { fixtures } from '../../support/files.ts';
import { Mapping, studyOfFile } from '../../support/mapping.ts';
import { expectNear } from '../../support/naive.ts';

const json = (name) => JSON.parse(readFileSync(join(fixtures, 'cmst', `${name}.json`), 'utf8'));
const within = (actual, expected, tolerance, label = '') =>
  expect(Math.abs(actual - expected), `${label} ${actual} against ${expected}`).toBeLessThanOrEqual(tolerance);
const expectP = (actual, expected, label = '') =>
  expected === 0 ? expect(actual).toBeLessThan(1e-300) : within(actual / expected, 1, 1e-5, label);

test('the tail of the largest of three normals is right, for singular matrices and far out', () => {
  for (const { w, rho, p } of json('joint_probability'))
    expectP(10 ** log10MaxOfThreeTail(w, rho[0], rho[1], rho[2]), p, `${w} ${rho}`);
});

describe.each(['bc_plain', 'bc_covariates', 'bc_large', 'riself', 'f2_covariates'])('%s', (name) => {
  const expected = json(name);
  const cross = expected.cross_type === 'riself' ? 'ril-self' : expected.cross_type;
  const study = studyOfFile(join(fixtures, 'cmst', expected.file), cross);
  const values = (trait) => study.traitValues(study.traits.indexOf(trait));

  test("genotype probabilities equal R/qtl's", () => {
    for (const { id, chr, prob } of expected.genoprob) {
      const markers = range(0, study.markers.length).filter((marker) => study.markers[marker].place.chromosome === chr);
      const data = {
        cross,
        at: markers.map((marker) => study.markers[marker].place.cM),
        calls: markers.map(study.calls),
        inferBetween: true,
        isX: false,
        xGroups: null,
      };
      const { positions, columns } = chromosomeDesign({ ...data, twoStates: [0, cross === 'bc' ? 1 : 2] });
      expect(positions).toHaveLength(expected.positions[chr].length);
      positions.forEach(({ at }, i) => {
        within(at, expected.positions[chr][i], 1e-6);
        columns[i].forEach((state, k) => within(state[study.samples.indexOf(id)], prob[i][k + 1], 1e-9));
      });
    }
  });

  test("LODs, peaks and intervals equal R/qtl's", () => {
    for (const { trait, addcov, intcov, n, lod, peaks } of expected.scans) {
      const { workspace, cohort, genome } = new Mapping(study).prepare([trait], addcov, intcov);
      expect(cohort.traits.n[0]).toBe(n);
      const curve = lodCurve(workspace, genome, cohort.traits, 0);
      for (const { name, start } of genome.chromosomes)
        lod[name].forEach((value, i) => within(curve[start + i], value, 1e-6, trait));
      findPeaks(workspace, genome, cohort.traits, [0], 0).forEach((peak, i) => {
        within(peak.lod, peaks[i].lod, 1e-6);
        for (const [ours, theirs] of Object.entries({ position: 'pos', lower: 'lower', upper: 'upper' }))
          within(genome.at[peak[ours]], peaks[i][theirs], 1e-6);
      });
    }
  });

  test.each<ReturnType<typeof json>>(expected.pairs)('CMST and CIT of $id', (pair) => {
    // Only samples with every covariate of both traits take part, so each trait's design is built on those.
    const covariates = [...pair.addcov1, ...pair.addcov2, ...pair.intcov1, ...pair.intcov2];
    const mapping = new Mapping(study, covariates);
    const sides = [1, 2].map((side) =>
      mapping.prepare([pair.y1, pair.y2], pair[`addcov${side}`], pair[`intcov${side}`]),
    );
    const { workspace, cohort, genome, samples } = sides[0];
    const position = positionNamed(genome, pair.chr, pair.pos);
    const chromosomes = sides.map((side) => chromosomeAt(side.genome, position));
    const { stride } = cohort.covariates;
    const [y1, y2] = [pair.y1, pair.y2].map((trait) => valuesAt(values(trait), samples));
    const [column1, column2] = [y1, y2].map((raw) => {
      const column = workspace.scratch(stride);
      column.values.set(raw.map((value) => value || 0));
      return column.at;
    });
    const models = new FourModels(workspace, chromosomes);
    const qtl = chromosomes.map(({ columns, start, width }) => columns + (position - start) * width * stride);
    expect(models.fit(cohort.traits.absent, 0, 1, column1, column2, qtl)).toBeNull();
    const tests = new SelectionTests(workspace, models);
    expect(tests.run()).toBe(true);

    expect([models.n, [...models.k], [...tests.positive]]).toEqual([
      pair.n,
      pair.k,
      [...pair.positive_signs.aic, ...pair.positive_signs.bic],
    ]);
    const logLikelihood = (fit) => -(models.n / 2) * (Math.log((2 * Math.PI * models.rss[fit]) / models.n) + 1);
    FITS_OF_MODEL.forEach((fits, model) => within(sum(fits.map(logLikelihood)), pair.loglik[model], 1e-6));
    [...pair.z.aic, ...pair.z.bic].forEach((z, i) => within(tests.z[i], z, 1e-6));
    expect([tests.best(0), tests.best(1)]).toEqual(
      [pair.aic, pair.bic].map((scores) => scores.indexOf(Math.min(...scores))),
    );
    [y1, y2].forEach((raw, fit) => {
      const own = [...raw].filter((_, i) => !Number.isNaN(y1[i] + y2[i]));
      const centre = own.reduce((a, b) => a + b) / own.length;
      expectNear(1 - models.rss[fit] / own.reduce((sum, value) => sum + (value - centre) ** 2, 0), pair.r2[fit], 1e-8);
    });
    P_NAMES.forEach((label, i) => {
      const [kind, penalty] = label.split('_');
      expectP(10 ** tests.log10P[i], pair.p[kind][penalty][i % 4], label);
    });

    if (!pair.cit) return;
    const marker = nearestPosition(genome, chromosomes[0], genome.at[position], true);
    const classes = chromosomes[0].classes
      .subarray((marker - chromosomes[0].start) * samples.length)
      .subarray(0, samples.length);
    const cit = new CitTester(workspace, samples.length, 1, 5000).test('', classes, y1, y2);
    expect([study.markers[genome.marker[marker]].name, cit.n]).toEqual([pair.cit.marker, pair.cit.n]);
    for (const [{ ps, f, df }, theirs] of [
      [cit.causal, pair.cit.forward],
      [cit.reactive, pair.cit.reverse],
    ]) {
      [theirs.p1, theirs.p2, theirs.p3].forEach((p, i) => expectP(ps[i], p, `CIT p${i + 1}`));
      expectNear(f, theirs.f4, 1e-8);
      expect(df).toEqual(theirs.df);
      within(ps[3], theirs.p4_approx, 0.02, 'CIT p4');
    }
  });

  test("normal scores and adjusted p-values equal R's", () => {
    const scores = normalScores(values(expected.normal_scores.trait));
    expected.normal_scores.values.forEach((score, i) =>
      score === null ? expect(scores[i]).toBeNaN() : within(scores[i], score, 1e-9),
    );
    for (const method of ['bh', 'by'] as const)
      adjustLog10P(expected.adjust.p.map(Math.log10), method).forEach((log10P, i) =>
        expectP(10 ** log10P, expected.adjust[method][i]),
      );
  });
});
