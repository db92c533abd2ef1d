import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cpaModelFits, fitPair, ocaModelFits, reversedPair } from '../../../engine/neo/modelDetail.ts';
import { fixtures } from '../../support/files.ts';
import { correlationsOf, expectNear } from '../../support/naive.ts';

const cases = JSON.parse(readFileSync(join(fixtures, 'neo', 'models.json'), 'utf8'));
const INDICES = [
  'chiSquare',
  'df',
  'freeParameters',
  'log10P',
  'rmsea',
  'cfi',
  'srmr',
  'bic',
  'aic',
  'baselineChiSquare',
];
const near = (actual, expected, label = '') => expectNear(actual, expected, 1e-6, label);

test('there are 40 reference cases', () => expect(cases).toHaveLength(40));

describe.each(cases)("$id ($tag) agrees with R's sem", (reference) => {
  const { variables, n, correlation } = reference;
  const at = (name) => variables.indexOf(name);
  const pair = {
    correlations: correlationsOf(correlation),
    n,
    source: at('A'),
    target: at('B'),
    sourceAnchors: reference.markersA.map(at),
    targetAnchors: reference.markersB.map(at),
  };

  function expectFits(fits, expected) {
    expect(fits).toHaveLength(expected.length);
    expected.forEach((model, i) => {
      for (const index of INDICES) near(fits[i][index], model[index], `model ${i + 1} ${index}`);
      const terms = new Map<string, (typeof fits)[0]>(
        fits[i].coefficients.map((c) => [`${variables[c.from]} ${c.twoWay ? '<->' : '->'} ${variables[c.to]}`, c]),
      );
      expect([...terms.keys()].sort()).toEqual(model.coefficients.map(({ term }) => term).sort());
      for (const { term, estimate, se } of model.coefficients) {
        near(terms.get(term).estimate, estimate, term);
        near(terms.get(term).se, se, term);
        if (/^[AB] /.test(term)) near(terms.get(term).z, model.pathZ, term);
      }
    });
  }

  function expectStored(models, side, model) {
    near(models.log10P(side), model.log10P);
    near(models.path(side), model.path);
    near(models.pathSe(side), model.pathSe);
  }

  test('OCA', () => {
    const models = fitPair(pair);
    near(models.ocaLead(0), reference.oca.leoNbAB);
    near(models.ocaLead(1), reference.oca.leoNbBA);
    for (const side of [0, 1]) expectStored(models, side, reference.oca.models[side]);
    expectFits(ocaModelFits(pair, models), reference.oca.models);
    near(fitPair(reversedPair(pair)).ocaChiSquares[3], reference.oca.models[3].chiSquare);
  });

  test('CPA both ways, and the single-marker score', () => {
    near(fitPair(pair).cpa(1), reference.cpaBA.leoNb);
    for (const [oneSet, expected] of [
      [{ ...pair, targetAnchors: [] }, reference.cpaAB],
      [{ ...reversedPair(pair), targetAnchors: [] }, reference.cpaBA],
      [{ ...pair, sourceAnchors: pair.sourceAnchors.slice(0, 1), targetAnchors: [] }, reference.singleMarker],
    ]) {
      const models = fitPair(oneSet);
      near(models.cpa(0), expected.leoNb);
      expectStored(models, 0, expected.models[0]);
      expectFits(cpaModelFits(oneSet, models), expected.models);
    }
  });
});
