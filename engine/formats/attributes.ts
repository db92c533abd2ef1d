import { SEX_NAME } from '../study/study.ts';
import { nameKey, type AttributeTable } from '../study/tables.ts';
import { heading, SEX_HEADING } from './headings.ts';
import { isMissing } from './numbers.ts';
import { sampleTableOf, type SampleGrid } from './sampleGrid.ts';

/** F or M for the usual spellings. Numbers stay as written, because 1 is male in some files and female in others. */
export function sexLabel(label: string): string {
  if (/^(f|females?|♀)$/i.test(label)) return 'F';
  return /^(m|males?|♂)$/i.test(label) ? 'M' : label;
}

/** Reads columns of labels. Spellings that differ only in letter case become the commonest of them. */
export function readAttributes(samples: SampleGrid, columns: number[]): AttributeTable {
  const { grid, rows } = samples;
  const names = columns
    .map((column) => grid.rows[0][column])
    .map((name) => (SEX_HEADING.test(heading(name)) ? 'sex' : name));
  const labels = columns.map((column, i) => {
    const cells = rows.map((row) =>
      SEX_NAME.test(names[i]) ? sexLabel(grid.rows[row][column]) : grid.rows[row][column],
    );
    const byFrequency = [...Map.groupBy(cells, (cell) => cell)].sort(
      ([a, as], [b, bs]) => as.length - bs.length || (a < b ? 1 : -1),
    );
    const spelling = new Map(byFrequency.map(([cell]) => [nameKey(cell), cell]));
    // "none" is a real label, as for a treatment.
    return cells.map((cell) => (isMissing(cell) && nameKey(cell) !== 'none' ? null : spelling.get(nameKey(cell))!));
  });
  return { kind: 'attributes', ...sampleTableOf(samples), notes: [], names, labels };
}
