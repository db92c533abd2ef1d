import { describe, expect, test } from 'vitest';
import { MANUAL, SIGNIFICANT, STAND_IN } from '../../../engine/words/anchorFlags.ts';
import { isArrow } from '../../../engine/words/verdicts.ts';
import { Cross } from '../../support/simulated.ts';

const cross = (seed = 1) => new Cross(seed, 500);
const chromosomes = ({ anchors }) => anchors.map(({ place }) => place.chromosome);
const causal = () => cross().add('A', { sim1_004: 0.5 }).add('B', { A: 0.55, sim2_004: 0.45 });

describe('verdicts', () => {
  test('a true arrow with anchors on both sides is supported, whichever trait comes first', () => {
    const [forward, backward] = [causal().orient('A', 'B'), causal().orient('B', 'A')];
    expect(forward).toMatchObject({ verdict: 'supported', source: 'A', reasons: [] });
    expect(backward).toMatchObject({ verdict: 'supported', source: 'A' });
    expect(backward.b.oca).toBeCloseTo(forward.a.oca, 9);
  });

  test('a stand-in allows a suggestive arrow toward its trait, and gives that trait no score', () => {
    const result = cross().add('A', { sim1_004: 0.55 }).add('B', { A: 0.6 }).orient('A', 'B');
    expect(result).toMatchObject({ verdict: 'suggestive', source: 'A', reasons: ['weakTarget'] });
    expect(result.b).toMatchObject({ oca: NaN, cpa: NaN, path: NaN, anchors: [{ flags: STAND_IN }] });
    expect(chromosomes(result.b)).not.toContain('1');
  });

  test('no arrow ever starts from a stand-in, even when that direction is true', () => {
    const results = [1, 2, 3, 4, 5, 6].map((seed) =>
      cross(seed).add('B').add('A', { B: 0.6, sim1_004: 0.5 }).orient('A', 'B'),
    );
    const unanchored = results.filter(({ b }) => b.anchors[0].flags === STAND_IN);
    expect(unanchored.filter(({ verdict }) => isArrow(verdict))).toEqual([]);
    expect(unanchored.flatMap(({ reasons }) => reasons)).toContain('unanchoredSide');
  });

  test('a hidden common cause is called confounded', () => {
    const result = cross()
      .add('A', { '~c': 0.65, sim1_004: 0.5 })
      .add('B', { '~c': 0.65, sim2_004: 0.5 })
      .orient('A', 'B');
    expect(result.verdict).toBe('confounded');
  });

  test('loci that act on both traits separately are called shared', () => {
    const result = cross()
      .add('A', { sim1_004: 0.7, sim2_004: 0.4 })
      .add('B', { sim1_004: 0.4, sim2_004: 0.7 })
      .orient('A', 'B');
    expect(result.verdict).toBe('shared-loci');
    expect([chromosomes(result.a), chromosomes(result.b)]).toEqual([['1'], ['2']]);
  });

  test('correlated traits with no locus get no score', () => {
    const result = cross().add('A', { '~c': 0.7 }).add('B', { '~c': 0.7 }).orient('A', 'B');
    expect(result).toMatchObject({ verdict: 'no-anchor', a: { oca: NaN, anchors: [] }, b: { oca: NaN, anchors: [] } });
  });

  test("the original's selection scores such a pair, but the verdict stays no-anchor", () => {
    const result = new Cross(1, 130)
      .add('A', { '~c': 0.7 })
      .add('B', { '~c': 0.7 })
      .orient('A', 'B', { rules: { method: 'combined' } });
    expect(result.verdict).toBe('no-anchor');
    expect(result.a.oca).not.toBeNaN();
  });

  test('with no marker left for the target, CPA alone can make an arrow suggestive', () => {
    const result = new Cross(1, 500, 1).add('A', { sim1_004: 0.6 }).add('B', { A: 0.6 }).orient('A', 'B');
    expect(result).toMatchObject({ verdict: 'suggestive', reasons: ['noOca'], a: { oca: NaN }, b: { anchors: [] } });
  });

  test('a model that leads but fits poorly is only suggestive', () => {
    const result = cross()
      .add('A', { sim1_004: 0.7 })
      .add('B', { A: 0.5, sim1_004: 0.15, sim2_004: 0.5 })
      .orient('A', 'B');
    expect(result).toMatchObject({ verdict: 'suggestive', reasons: ['poorFit'] });
  });

  test.each([
    ['duplicate', (values) => values.map((value) => 3 - 2 * value)],
    ['constant', (values) => values.map(() => 0.1)],
    ['fewSamples', (values) => values.map((value, i) => (i < 4 ? value : NaN))],
  ])('an untestable pair gives its reason: %s', (reason, change) => {
    const study = causal();
    study.traits.B = change(study.traits.A);
    expect(study.orient('A', 'B')).toMatchObject({ verdict: 'untestable', reasons: [reason] });
  });
});

describe('anchors', () => {
  const many = () =>
    cross()
      .add('A', { sim1_004: 0.45, sim1_009: 0.3, sim2_004: 0.4, sim3_004: 0.35, sim4_004: 0.28 })
      .add('B', { A: 0.5, sim5_004: 0.5 });

  test('at most three a trait, one a chromosome, strongest first', () => {
    expect(chromosomes(many().orient('A', 'B').a)).toEqual(['1', '2', '3']);
    expect(chromosomes(many().orient('A', 'B', { rules: { maxAnchors: 1 } }).a)).toEqual(['1']);
  });

  test('without a map, correlated markers count as one locus', () => {
    const study = causal();
    study.mapped = false;
    const { a, b, verdict } = study.orient('A', 'B');
    expect([verdict, a.anchors.map(({ name }) => name), b.anchors.map(({ name }) => name)]).toEqual([
      'supported',
      ['sim1_004'],
      ['sim2_004'],
    ]);
  });

  test('manual anchors are all kept, in order, and marked when weak', () => {
    const markers = ['sim8_001', 'sim1_004', 'sim7_001', 'sim6_001', 'sim5_001'];
    const { a } = causal().orient('A', 'B', { manual: { A: markers } });
    expect(a.anchors.map(({ name, flags }) => [name, flags])).toEqual(
      markers.map((name) => [name, name === 'sim1_004' ? MANUAL | SIGNIFICANT : MANUAL]),
    );
  });

  test("automatic anchors keep off a manual anchor's chromosome", () => {
    const { b } = causal().orient('A', 'B', { manual: { A: ['sim2_001', 'sim1_004'] } });
    expect(b.anchors).toMatchObject([{ flags: STAND_IN }]);
    expect(['1', '2']).not.toContain(chromosomes(b)[0]);
  });

  test('the same manual anchor for both traits is untestable', () => {
    const result = causal().orient('A', 'B', { manual: { A: ['sim1_004'], B: ['sim1_004'] } });
    expect(result).toMatchObject({ verdict: 'untestable', reasons: ['redundantAnchors'] });
  });

  function withX() {
    const study = cross();
    study.attributes.sex = study.ids.map((_, i) => 'FM'[i % 2]);
    for (const marker of study.markers.filter(({ chromosome }) => chromosome === '8')) {
      marker.chromosome = 'X';
      marker.dosages = marker.dosages.map((dosage, i) => (i % 2 ? 2 : 1) * Math.min(dosage, 1));
    }
    study.traits['~sex'] = Float64Array.from(study.ids, (_, i) => i % 2);
    return study;
  }

  test('X gives no significant anchor without cross direction, however anchors are chosen', () => {
    const study = withX().add('A', { sim8_004: 0.6 }).add('B', { A: 0.6 });
    expect(study.orient('A', 'B').verdict).toBe('no-anchor');
    expect(study.orient('A', 'B', { rules: { method: 'combined' } }).verdict).toBe('no-anchor');
    expect(study.prepare().markerNotes.join()).toMatch(/9 markers on X .* cross direction/);
  });

  test('with sex and cross direction, X anchors a trait that it affects, and not one that only differs by sex', () => {
    const study = withX()
      .add('A', { sim8_004: 0.6 })
      .add('B', { A: 0.6 })
      .add('C', { '~sex': 0.9 })
      .add('D', { C: 0.6 });
    study.attributes.pgm = study.ids.map(() => '0');
    expect(chromosomes(study.orient('A', 'B').a)).toEqual(['X']);
    expect(study.orient('C', 'D').verdict).toBe('no-anchor');
  });
});
