import { nameKey, type AttributeTable } from '../study/tables.ts';
import { listed } from '../words/numbers.ts';
import { heading, SEX_HEADING } from './headings.ts';
import { isMissing } from './numbers.ts';
import type { Rules } from './options.ts';
import { kindsOf, sampleTableOf, type SampleGrid } from './sampleGrid.ts';

/** F or M for the usual spellings. Numbers stay as written, because 1 is male in some files and female in others. */
export function sexLabel(label: string): string {
  if (/^(f|females?|♀)$/i.test(label)) return 'F';
  return /^(m|males?|♂)$/i.test(label) ? 'M' : label;
}

/** The column chosen as sex, else those headed so, else one that holds both sexes and nothing else. */
function findSexColumns(headings: string[], cells: (string | null)[][], rules: Rules, notes: string[]): number[] {
  const kindOf = kindsOf(rules);
  const matching = (test: (name: string, i: number) => boolean): number[] =>
    headings.flatMap((name, i) => (test(name, i) ? [i] : []));
  const chosen = matching((name) => kindOf(name) === 'sex');
  const headed = matching((name) => SEX_HEADING.test(heading(name)));
  if (chosen.length + headed.length > 0) return chosen.length > 0 ? chosen : headed;
  const likely = matching((name, i) => {
    const labels = new Set(cells[i].flatMap((cell) => (cell === null ? [] : sexLabel(cell))));
    return !kindOf(name) && labels.size === 2 && labels.has('F') && labels.has('M');
  });
  if (likely.length !== 1) return [];
  notes.push(`Took "${headings[likely[0]]}" for sex, since it holds only female and male.`);
  return likely;
}

/** Spellings that differ only in letter case become the commonest of them. */
function oneSpelling(cells: (string | null)[]): (string | null)[] {
  const byFrequency = [
    ...Map.groupBy(
      cells.filter((cell) => cell !== null),
      (cell) => cell,
    ),
  ].sort(([a, as], [b, bs]) => as.length - bs.length || (a < b ? 1 : -1));
  const spelling = new Map(byFrequency.map(([cell]) => [nameKey(cell), cell]));
  return cells.map((cell) => (cell === null ? null : spelling.get(nameKey(cell))!));
}

/** Reads columns of labels. `amounts` are numeric covariates, already read. */
export function readAttributes(
  samples: SampleGrid,
  columns: number[],
  amounts: { name: string; values: Float64Array }[],
  rules: Rules,
): AttributeTable {
  const { grid, rows } = samples;
  const alsoMissing = new Set(rules.missing?.map(nameKey));
  // "none" is a real label, as for a treatment.
  const labelOf = (cell: string): string | null =>
    (isMissing(cell) && nameKey(cell) !== 'none') || alsoMissing.has(nameKey(cell)) ? null : cell;
  const headings = columns.map((column) => grid.header[column]);
  // A code such as 0 that is missing among genotypes is a real sex or batch.
  const cells = columns.map((column) =>
    rows.map((row) => grid.cell(row, column)).map((cell) => (/^\d$/.test(cell) ? cell : labelOf(cell))),
  );
  const notes = amounts.length > 0 ? [`Numeric covariates: ${listed(amounts.map(({ name }) => name))}.`] : [];
  const sex = findSexColumns(headings, cells, rules, notes);
  const names = headings.map((name, i) =>
    sex.includes(i) ? 'sex' : nameKey(name) === 'sex' ? `${name} (unused)` : name,
  );
  return {
    kind: 'attributes',
    ...sampleTableOf(samples),
    notes,
    names: [...names, ...amounts.map(({ name }) => name)],
    amounts: amounts.map(({ name }) => name),
    ...(sex.length > 0 && { sexHeading: headings[sex[0]] }),
    labels: [
      ...cells.map((own, i) => oneSpelling(sex.includes(i) ? own.map((cell) => cell && sexLabel(cell)) : own)),
      ...amounts.map(({ values }) => Array.from(values, (value) => (Number.isNaN(value) ? null : String(value)))),
    ],
  };
}
