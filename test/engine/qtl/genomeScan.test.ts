import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range, sum } from '../../../engine/numerics/lists.ts';
import { scanGenome } from '../../../engine/qtl/genomeScan.ts';
import { Mapping } from '../../support/mapping.ts';
import { expectNear, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';

const NAMES = ['Complete', 'Few', 'Many', 'ManyToo', 'NoFemales', 'NoThirdBatch'];

function withGaps(seed) {
  const cross = new Cross(seed, 120, 2, 40);
  cross.attributes.sex = range(0, cross.n).map((i) => 'FM'[i % 2]);
  cross.attributes.batch = range(0, cross.n).map((i) => `b${i % 3}`);
  for (const name of NAMES) cross.add(name, { sim1_002: 0.6 });
  cross.lose('Few', 0.02).lose('Many', 0.4);
  const blank = (name, where) => (cross.traits[name] = cross.traits[name].map((value, i) => (where(i) ? NaN : value)));
  blank('ManyToo', (i) => Number.isNaN(cross.traits.Many[i]));
  blank('NoFemales', (i) => i % 2 === 0);
  blank('NoThirdBatch', (i) => i % 3 === 2);
  return cross;
}

test("each trait's scan equals regressions on its own samples, even where it lacks a whole sex or batch", async () => {
  const designs = fc.constantFrom([[], []], [['sex', 'batch'], []], [['batch'], ['sex']]);
  await fc.assert(
    fc.property(fc.nat(), designs, (seed, [adjust, interact]) => {
      const cross = withGaps(seed);
      const study = cross.study();
      const { workspace, cohort, genome, samples } = new Mapping(study).prepare(NAMES, adjust, interact);
      const covariates = [...adjust, ...interact].flatMap((name) => {
        const { labels } = study.attributes.find((attribute) => attribute.name === name);
        return [...new Set(labels)].slice(1).map((label) => samples.map((sample) => Number(labels[sample] === label)));
      });
      let checked = 0;
      scanGenome(
        workspace,
        genome,
        cohort.traits,
        range(0, NAMES.length),
        (trait, chromosome, explained, n, highest) => {
          const values = samples.map((sample) => study.traitValues(study.traits.indexOf(NAMES[trait]))[sample]);
          const rows = range(0, values.length).filter((row) => !Number.isNaN(values[row]));
          const left = (columns) =>
            sum(
              regression(columns, rows)
                .residuals(values)
                .map((value) => value ** 2),
            );
          const {
            columns,
            width,
            covariates: { stride },
          } = chromosome;
          for (const position of [0, explained.length >> 1, explained.length - 1]) {
            const own = range(0, width).map((k) => workspace.view(columns + (position * width + k) * stride, cross.n));
            expectNear(explained[position], 1 - left([...covariates, ...own]) / left(covariates), 1e-7, NAMES[trait]);
          }
          expect([n, highest]).toEqual([rows.length, Math.max(...explained)]);
          checked++;
        },
      );
      expect(checked).toBe(2 * NAMES.length);
    }),
    { numRuns: 15 },
  );
});
