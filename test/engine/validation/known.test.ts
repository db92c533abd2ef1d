import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { parseDelimited } from '../../../engine/formats/delimited.ts';
import { asPlainList, readGmt, readSif } from '../../../engine/formats/knownLinks.ts';
import { readKnownTable } from '../../../engine/formats/knownTable.ts';
import { fisherTest } from '../../../engine/numerics/fisher.ts';
import { NameIndex } from '../../../engine/study/names.ts';
import { compareWithKnown } from '../../../engine/validation/curves.ts';
import { Knowledge } from '../../../engine/validation/knowledge.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { STATUSES } from '../../../engine/words/validation.ts';
import { reference } from '../../support/files.ts';

const TRAITS = ['Aa', 'Bb', 'Cc', 'Dd', 'probe_7', 'HDL, total', '-dG'];
const index = new NameIndex(TRAITS, [[], [], [], [], ['Ee']]);
const find = (name) => index.matches(name)[0];
const table = (text, regulator?) => readKnownTable(parseDelimited('known.csv', text), regulator, find);
const knowing = ({ groups }) => new Knowledge(groups, index);
const statuses = (known, ...arrows) =>
  arrows.map((arrow) => {
    const [source, target] = arrow.split('>').map((name) => TRAITS.indexOf(name));
    return STATUSES.known[knowing(known).statusOf(source, target)];
  });

test.each<number[]>(reference().fisher)("Fisher's test of %d in %d and %d of %d equals R's", (...row) => {
  const [overlap, chosen, marked, total, greater, twoSided] = row;
  expect(fisherTest(overlap, chosen, marked, total)).toEqual({
    log10Greater: expect.closeTo(greater, 8),
    log10TwoSided: expect.closeTo(twoSided, 8),
  });
});

test('a blank target is a knock-out with no effect, and a regulator that is not listed is untested', () => {
  const known = table('regulator,target\nAA,bb\nAa,Ee\nAa,Xx\nCc,\nYy,Dd');
  expect(statuses(known, 'Aa>Bb', 'Aa>probe_7', 'Bb>Aa', 'Aa>Cc', 'Cc>Dd', 'Dd>Cc')).toEqual([
    'confirmed',
    'confirmed',
    'reversed',
    'not-confirmed',
    'not-confirmed',
    'untested',
  ]);
  expect(knowing(known).unmatched).toEqual({ regulators: ['Yy'], targets: ['Xx'] });
});

test.each([
  'gene;pvalue;padj\nBb;0,001;0,01\nCc;0,01;0,2\nDd;0,001;NA',
  'gene,p_val,avg_log2FC,p_val_adj\nBb,0.001,1,0.01\nCc,0.01,1,1',
  'names,pvals,pvals_adj\nBb,0.001,0.01\nCc,0.01,1',
  'gene,P-value,FDR p-value\nBb,0.001,0.01\nCc,0.01,1',
  'gene,-log10(padj)\nBb,2\nCc,0.02',
  'gene_id,gene_name,padj_KO_vs_WT\nENSMUSG01,Bb,1e-5\nENSMUSG02,Cc,0.5',
  'gene,significant\nBb,TRUE\nCc,FALSE',
  'gene,effect\nBb,up\nCc,No effect',
])('only the gene that changed is a target in %j', (text) => {
  expect(table(text, 'Aa').groups).toEqual([{ kind: 'targets', name: 'Aa', members: ['Bb'] }]);
});

test.each(['Up,Down\nBb,Cc\nDd,Ee', 'Aa,Bb\nCc,Dd', 'gene,Aa,Cc\nBb,0,1\nDd,1,0', 'regulator,target\nCc,Dd'])(
  "%j is not taken for one regulator's list",
  (text) => expect(() => table(text, 'Aa')).toThrow(UserError),
);

test('a list may hold spaces, or be one line; a cell that is a name is not split', () => {
  for (const text of ['Gene symbol\nBb\nBody fat\n', 'Bb, Body fat', 'Bb\tBody fat\r\n'])
    expect(asPlainList(text)).toEqual(['Bb', 'Body fat']);
  expect(asPlainList('regulator target\nAa Bb')).toBeUndefined();
  expect(table(`tf,target\nAa,"HDL, total"\nAa,"Bb, Cc"\nAa,'-dG`).groups[0].members).toEqual([
    'HDL, total',
    'Bb',
    'Cc',
    '-dG',
  ]);
});

test("a link's kind gives its direction, in a table as in SIF", () => {
  const links = 'Bb\tregulated_by\tAa\nCc\tcoexpression\tDd';
  for (const known of [readSif('a.sif', links), table(`source\tinteraction\ttarget\n${links}`)])
    expect(statuses(known, 'Aa>Bb', 'Bb>Aa', 'Dd>Cc')).toEqual(['confirmed', 'reversed', 'confirmed']);
});

test('columns are found by heading, and never guessed from their order', () => {
  expect(statuses(table('Target gene,Knockout\nBb,Aa'), 'Aa>Bb')).toEqual(['confirmed']);
  expect(() => table('one,two\nAa,Bb')).toThrow(/which column/);
  expect(() => table('regulator,target\nAa,Bb\n,Cc')).toThrow(/regulator is blank/);
});

test('sets and protein links confirm either direction; a signature only its own', () => {
  expect(statuses(readSif('a.sif', 'Aa pd Bb\nCc pp Dd\nEe'), 'Bb>Aa', 'Dd>Cc', 'probe_7>Aa')).toEqual([
    'reversed',
    'confirmed',
    'untested',
  ]);
  const sets = readGmt('a.gmt', 'AA_KO_UP\tBb\nSTEROLS\tna\tCc\tDd\nZZ_KO_UP\t\tBb\tEe', undefined, find);
  expect(statuses(sets, 'Aa>Bb', 'Bb>Aa', 'Dd>Cc', 'Bb>probe_7')).toEqual([
    'confirmed',
    'reversed',
    'confirmed',
    'untested',
  ]);
});

const name = fc.stringMatching(/^g[A-Za-zβ\d._-]{1,8}$/);
const signatures = fc.uniqueArray(fc.record({ name, members: fc.uniqueArray(name, { minLength: 1 }) }), {
  selector: (group) => group.name,
  minLength: 1,
});
const WRITTEN = {
  table: [
    (groups) =>
      Papa.unparse([['Source', 'Target'], ...groups.flatMap((g) => g.members.map((member) => [g.name, member]))], {
        newline: '\n',
      }),
    table,
  ],
  SIF: [
    (groups, newline) => groups.map((g) => [g.name, 'pd', ...g.members].join(' ')).join(newline),
    (text) => readSif('a.sif', text),
  ],
  GMT: [
    (groups, newline) => groups.map((g) => [g.name, '', ...g.members].join('\t')).join(newline),
    (text) => readGmt('a.gmt', text, undefined, find),
  ],
};

test.each(Object.entries(WRITTEN))(
  '%s is read back, and when damaged is read or clearly refused',
  async (_, [write, read]) => {
    const damage = fc.tuple(fc.nat(), fc.nat(6), fc.string({ unit: fc.constantFrom(...'\t\n ",#\0') }));
    await fc.assert(
      fc.property(signatures, fc.constantFrom('\n', '\r\n', '\r'), damage, (groups, newline, [at, lost, added]) => {
        const text = write(groups, newline);
        expect(read(text).groups).toMatchObject(groups);
        try {
          knowing(read(text.slice(0, at % text.length) + added + text.slice((at % text.length) + lost)));
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      }),
    );
  },
);

test('precision and its baselines, counted on eight pairs', () => {
  const directions = [0.9, -0.8, 0.7, 0.7, 0.5, 0.4, 0.3, 0.2].map((r, i) => ({
    source: i < 4 ? 0 : 1,
    local: i < 4,
    known: [0, 1, 3, 7].includes(i),
    r,
  }));
  const method = { name: 'm', label: 'M', thresholds: [null], usual: null, calls: (i) => [0, 2, 4].includes(i) };
  const { curves, regulators } = compareWithKnown(directions, [method], TRAITS);
  expect(curves).toMatchObject([
    // The third place by correlation is a tie between a known pair and an unknown one.
    {
      truePositives: 1,
      falsePositives: 2,
      chance: 4 / 8,
      randomTargets: (3 / 4 + 3 / 4 + 1 / 4) / 3,
      correlation: 2.5 / 3,
    },
    { scope: 'local', precision: 1 / 2, chance: 3 / 4, randomTargets: 3 / 4, correlation: 1 },
  ]);
  expect(regulators).toMatchObject([
    { name: 'Aa', pairs: 4, known: 3, called: 2, confirmed: 1 },
    { name: 'Bb', pairs: 4, known: 1, called: 1, confirmed: 0 },
  ]);
});
