import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lodCurve } from '../../../engine/qtl/peaks.ts';
import { fixtures, readCsv } from '../../support/files.ts';
import { Mapping, studyOfFile } from '../../support/mapping.ts';

const study = studyOfFile(join(fixtures, 'cmst', 'x.csv'), 'f2');
const expected = readCsv(join(fixtures, 'cmst', 'x_lods.csv'));

test.each([
  ['plain', []],
  ['sex', ['sex']],
  ['weight', ['sex', 'weight']],
])("X in both sexes and cross directions equals R/qtl's scan: %s", (name, adjust) => {
  const { workspace, cohort, genome } = new Mapping(study).prepare(['y'], adjust);
  const { start, end } = genome.chromosomes.find((chromosome) => chromosome.name === 'X');
  const lods = lodCurve(workspace, genome, cohort.traits, 0).slice(start, end);
  expect(lods).toHaveLength(expected.length);
  expected.forEach((row, i) => expect(lods[i]).toBeCloseTo(Number(row[name]), 6));
});
