import { expect, test } from 'vitest';
import { bench } from '../support/workbench.ts';
import { data, femaleLiver } from './data.ts';

test('the known faults of the BxH mice are found', async () => {
  const { importFiles, workbench } = bench();
  await importFiles([...femaleLiver(), data('bxh/liver_male.csv.gz'), data('bxh/clinical.csv')]);
  const { results } = await workbench.data.checks();
  const mice = (check, text = /./) =>
    results[check].findings
      .filter((finding) => text.test(finding.text))
      .map(({ name }) => Number(name.slice(3)))
      .sort((a, b) => a - b);
  expect(mice('sex', /on X/)).toEqual([192, 193, 194, 308, 354]);
  // 291 and 295 each lie in the middle of the other sex's expression, though their files agree with their records.
  expect(mice('sex', /other sex/)).toEqual([192, 194, 195, 197, 198, 199, 291, 295, 308]);
  // 212 has the genotypes of 214, and its expression fits those filed under 213.
  expect(mice('mix-ups')).toEqual([92, 93, 94, 212, 213]);
  // 126 is heterozygous throughout, and its expression fits that.
  expect([mice('duplicates'), mice('segregation', /an F1/)]).toEqual([
    [103, 126, 212, 214, 304, 354],
    [103, 126],
  ]);
});
