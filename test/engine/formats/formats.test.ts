import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../../engine/words/userError.ts';
import { FORMATS, smallStudy } from '../../support/formats.ts';
import { stage } from '../../support/importing.ts';

function expectWhole(read, study, has) {
  const byId = (values) => Object.fromEntries(study.ids.map((id, i) => [id, values[i]]));
  expect(read.study.traits.toSorted()).toEqual(study.traits.map(({ name }) => name).sort());
  expect(read.study.markers.map(({ name }) => name)).toEqual(
    has.includes('genotypes') ? study.markers.map(({ name }) => name) : [],
  );
  for (const { name, values, chromosome, start } of study.traits) {
    expect(read.trait(name)).toEqual(byId(values));
    const { place } = read.study.genes[read.study.traits.indexOf(name)];
    expect(place).toEqual(
      has.includes('genes') ? { chromosome, cM: null, Mb: expect.closeTo((start + 1000) / 1e6, 9) } : null,
    );
  }
  read.study.markers.forEach(({ name, place }, i) => {
    const { chromosome, cM, bp, dosages } = study.markers[i];
    expect(read.marker(name)).toEqual(byId(dosages));
    const expected = { chromosome, cM: has.includes('cM') ? cM : null, Mb: has.includes('Mb') ? bp / 1e6 : null };
    expect(place).toEqual((expected.cM ?? expected.Mb) ? expected : null);
  });
  if (has.includes('sex')) expect(read.attribute('sex')).toEqual(byId(study.sex));
}

/** The reading, or undefined after a refusal that a user can act on. */
async function readingOrRefusal(files, choices) {
  try {
    return await stage(files, choices);
  } catch (error) {
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).not.toMatch(/Something unexpected/);
    expect(error.problems[0].remedy).toBeTruthy();
    return undefined;
  }
}

const JUNK = [
  '',
  ',',
  '\t',
  '\n',
  '"',
  '#',
  ':',
  ' ',
  '-1',
  '1e999',
  '\0',
  '{',
  '[',
  '&a *a',
  '__proto__',
  '\n\t\t\n',
  '9'.repeat(400),
];

describe.each(Object.entries(FORMATS))('%s', (_, write) => {
  test('is read back as it was written', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 21, max: 40 }), async (seed, n) => {
        const study = smallStudy(seed, n);
        const { files, has, choices } = write(study);
        expectWhole(await stage(files, choices), study, has);
      }),
      { numRuns: 12 },
    );
  });

  const study = smallStudy(3);
  const { files, has, choices } = write(study);
  const [own, ...others] = Object.keys(files);
  const bytesOf = (name) => Buffer.from(files[name]);

  test('when damaged, gives a reading or a plain refusal', async () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom(...JUNK)), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(own, own, own, ...others), edits, async (name, changes) => {
        const damaged = changes.reduce((bytes, [place, cut, junk]) => {
          const at = place % (bytes.length + 1);
          return Buffer.concat([bytes.subarray(0, at), Buffer.from(junk), bytes.subarray(at + cut)]);
        }, bytesOf(name));
        const read = await readingOrRefusal({ ...files, [name]: damaged }, choices);
        // An archive has checksums, so its damage can always be known.
        if (read && /\.(zip|xlsx)$/.test(name)) expectWhole(read, study, has);
      }),
      { numRuns: 60 },
    );
  });

  test('when cut short, gives right genotypes or a plain refusal', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: 999 }), async (permille) => {
        const bytes = bytesOf(own);
        const read = await readingOrRefusal(
          { ...files, [own]: bytes.subarray(0, (bytes.length * permille) / 1000) },
          choices,
        );
        for (const { name, dosages } of study.markers.filter(({ name }) =>
          read?.study.markers.some((marker) => marker.name === name),
        )) {
          const got = read.marker(name);
          expect(study.ids.filter((id, i) => got[id] >= 0 && got[id] !== dosages[i])).toEqual([]);
        }
      }),
      { numRuns: 25, examples: [[252], [712]] },
    );
  });
});
