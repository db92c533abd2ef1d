import type { SampleTable, TraitTable } from '../study/tables.ts';
import { counted, listed } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';
import { readAttributes } from './attributes.ts';
import { cellProblem, quoted, spreadSample } from './grid.ts';
import { isAttributeHeading } from './headings.ts';
import { isMissing, parseNumber, resemblesNumber } from './numbers.ts';
import { sampleTableOf, type SampleGrid } from './sampleGrid.ts';

/** Numbers that some programs write for "missing". */
const SENTINELS = [-9, -99, -999, -9999];

function numericShare(cells: string[]): number {
  const present = cells.filter((cell) => !isMissing(cell));
  return present.length === 0 ? 1 : present.filter(resemblesNumber).length / present.length;
}

/** A sentinel counts only where it lies far below everything else, since -9 can also be a measurement. */
function findSentinel(values: Float64Array): number {
  const lowest = values.reduce((low, value) => (value < low ? value : low), Infinity);
  if (!SENTINELS.includes(lowest)) return -1;
  const rest = values.filter((value) => value > lowest).sort();
  const apart = rest[0] >= 0 || rest[0] - lowest > rest[rest.length - 1] - rest[0];
  return apart ? values.indexOf(lowest) : -1;
}

/** Gene symbols repeat. Each column is kept, and the later ones are numbered. */
function numberRepeats(names: string[], notes: string[]): string[] {
  const taken = new Set(names);
  const copies = new Map<string, number>();
  const distinct = names.map((name) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${name} (${copy})`)) copy++;
    copies.set(name, copy);
    return copy === 1 ? name : `${name} (${copy})`;
  });
  const repeated = [...copies].filter(([, count]) => count > 1).map(([name]) => name);
  if (repeated.length > 0)
    notes.push(`Kept every copy of ${listed(repeated)}, numbering the later ones (2), (3) and so on.`);
  return distinct;
}

function readValues(
  samples: SampleGrid,
  columns: number[],
  missing: string[] | undefined,
  problems: Problem[],
): Float64Array {
  const { grid, ids, rows } = samples;
  const values = new Float64Array(columns.length * rows.length);
  const alsoMissing = new Set(missing?.map((code) => code.toLowerCase()));
  const missingNumbers = new Set(missing?.map((code) => parseNumber(code, '.')).filter(Number.isFinite));
  rows.forEach((row, sample) => {
    columns.forEach((column, trait) => {
      const cell = grid.rows[row][column];
      const value = parseNumber(cell, grid.decimalMark);
      values[trait * rows.length + sample] = missingNumbers.size > 0 && missingNumbers.has(value) ? NaN : value;
      if (!Number.isNaN(value) || isMissing(cell) || alsoMissing.has(cell.toLowerCase()) || problems.length > 1000)
        return;
      const where = `${quoted(grid.rows[0][column])} of sample ${quoted(ids[sample])} is ${quoted(cell)}`;
      problems.push(
        grid.decimalMark === 'unknown' && cell.includes(',')
          ? cellProblem(
              grid,
              row,
              column,
              `${where}, where the comma could mark decimals or thousands.`,
              'Save the file with decimal points and no thousands separators.',
            )
          : cellProblem(
              grid,
              row,
              column,
              `${where}, which is not a number.`,
              'Write a plain number or leave it blank, or name it as a missing-value code (--missing).',
            ),
      );
    });
  });
  if (missing) return values;
  columns.forEach((column, trait) => {
    const sample = findSentinel(values.subarray(trait * rows.length, (trait + 1) * rows.length));
    if (sample < 0) return;
    const cell = grid.rows[rows[sample]][column];
    const remedy = `If it means "missing", name it as a missing-value code (--missing=${cell}). If it is a measurement, give the code none (--missing none).`;
    problems.push(
      cellProblem(
        grid,
        rows[sample],
        column,
        `${quoted(grid.rows[0][column])} has the value ${cell}, far below its others.`,
        remedy,
      ),
    );
  });
  return values;
}

/** With one row a trait, a column of text describes the traits and is no sample. */
function withoutTextAnnotations(samples: SampleGrid, notes: string[]): SampleGrid {
  const { grid, ids, rows } = samples;
  const columns = spreadSample(samples.columns, 200);
  const isText = rows.map((row) => numericShare(columns.map((column) => grid.rows[row][column])) < 0.1);
  const dropsText = grid.transposed && isText.filter(Boolean).length < rows.length / 2;
  const kept = (_: unknown, i: number): boolean => !(dropsText && isText[i]);
  const ignored = [...samples.annotationRows.map((row) => grid.rows[row][0]), ...ids.filter((id, i) => !kept(id, i))];
  if (ignored.length > 0) notes.push(`Not samples: ${listed(ignored)}.`);
  return { ...samples, ids: ids.filter(kept), rows: rows.filter(kept) };
}

/** Columns of numbers become traits; columns of text, and numbered groups such as batch, become sample attributes. */
export function readTraitColumns(all: SampleGrid, missing: string[] | undefined, problems: Problem[]): SampleTable[] {
  const notes: string[] = [];
  const samples = withoutTextAnnotations(all, notes);
  const { grid, rows } = samples;
  const header = grid.rows[0];
  for (const column of samples.columns.filter((column) => header[column] === '')) {
    problems.push(cellProblem(grid, 0, column, 'These values have no name.', 'Name them, or delete them.'));
  }
  const someRows = spreadSample(rows, 12);
  const isLabels = (column: number): boolean => {
    // A gene may be called Cage or Dam, but a cage is never 2.5.
    if (isAttributeHeading(header[column]))
      return !someRows.some((row) => /^[-−]?\d*[.,]\d*[1-9]/.test(grid.rows[row][column]));
    if (someRows.every((row) => resemblesNumber(grid.rows[row][column]))) return false;
    const cells = rows.map((row) => grid.rows[row][column]).filter((cell) => !missing?.includes(cell));
    // Many different numbers beside a word or two, such as ND, are measurements however often the word occurs.
    const distinct = [...new Set(cells)];
    return numericShare(cells) < 0.5 && !(distinct.length > 6 && numericShare(distinct) > 0.7);
  };
  const { labels = [], numbers = [] } = Object.groupBy(samples.columns, (column) =>
    isLabels(column) ? 'labels' : 'numbers',
  );

  const tables: SampleTable[] = [];
  if (numbers.length > 0) {
    const names = numberRepeats(
      numbers.map((column) => header[column]),
      notes,
    );
    const values = readValues(samples, numbers, missing, problems);
    const gaps = values.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
    if (gaps > 0) notes.push(`${counted(gaps, 'trait value is', 'trait values are')} missing.`);
    tables.push({
      kind: 'traits',
      ...sampleTableOf(samples),
      notes,
      names,
      values,
    } satisfies TraitTable);
  }
  if (labels.length > 0) {
    const attributes = readAttributes(samples, labels);
    tables.push({ ...attributes, names: numberRepeats(attributes.names, attributes.notes) });
  }
  return tables;
}
