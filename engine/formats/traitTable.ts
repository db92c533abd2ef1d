// Tells the traits of a table from its sample attributes and annotations.
import { spreadSample } from '../numerics/lists.ts';
import type { SampleTable } from '../study/tables.ts';
import { counted, listed } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';
import { readAttributes } from './attributes.ts';
import { cellProblem } from './grid.ts';
import { isAttributeHeading } from './headings.ts';
import { isMissing, resemblesNumber } from './numbers.ts';
import type { Rules } from './options.ts';
import { kindsOf, sampleTableOf, type SampleGrid } from './sampleGrid.ts';
import { readValues } from './traitValues.ts';

/** The totals that HTSeq and STAR list among the genes. */
const COUNTER_TOTAL =
  /^(__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|no_feature|too_low_aQual|not_aligned|alignment_not_unique)$/;
/** The same, where they follow a long list of genes. */
const CLOSING_TOTAL = /^(ambiguous|(grand )?totals?|sum|total[ _](reads|counts)|library[ _]size)$/i;
/** In a table this wide, a whole-numbered Cage or Dam is a gene. */
const MANY_TRAITS = 1000;

function numericShare(cells: string[]): number {
  const present = cells.filter((cell) => !isMissing(cell));
  return present.length === 0 ? 1 : present.filter(resemblesNumber).length / present.length;
}

/** Gene symbols repeat. Each column is kept, and the later ones are numbered. */
export function numberRepeats(names: string[], notes: string[]): string[] {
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

/** With one row a trait, a column of text describes the traits and is no sample. */
function withoutTextAnnotations(samples: SampleGrid, notes: string[]): SampleGrid {
  const { grid, ids, rows } = samples;
  const columns = grid.transposed ? spreadSample(samples.columns, 200) : [];
  const isText = rows.map((row) => numericShare(columns.map((column) => grid.cell(row, column))) < 0.1);
  const dropsText = isText.filter(Boolean).length < rows.length / 2;
  const kept = (_: unknown, i: number): boolean => !(dropsText && isText[i]);
  const ignored = [...samples.annotationRows.map((row) => grid.cell(row, 0)), ...ids.filter((id, i) => !kept(id, i))];
  if (ignored.length > 0) notes.push(`Not samples: ${listed(ignored)}.`);
  return { ...samples, ids: ids.filter(kept), rows: rows.filter(kept) };
}

function holdsLabels({ grid, rows, columns }: SampleGrid, missing: string[] = []): (column: number) => boolean {
  const someRows = spreadSample(rows, 12);
  const amongGenes = (column: number): boolean =>
    columns.length > MANY_TRAITS && column > 50 && column < grid.header.length - 50;
  return (column) => {
    // A gene may be called Cage or Dam, but a cage is never 2.5.
    if (!amongGenes(column) && isAttributeHeading(grid.header[column]))
      return !someRows.some((row) => /^[-−]?\d*[.,]\d*[1-9]/.test(grid.cell(row, column)));
    if (someRows.every((row) => resemblesNumber(grid.cell(row, column)))) return false;
    const cells = rows.map((row) => grid.cell(row, column)).filter((cell) => !missing.includes(cell));
    // Many different numbers beside a word or two, such as ND, are measurements however often the word occurs.
    const distinct = [...new Set(cells)];
    return numericShare(cells) < 0.5 && !(distinct.length > 6 && numericShare(distinct) > 0.7);
  };
}

/** Columns of numbers become traits; columns of text, and numbered groups such as batch, become sample attributes. */
export function readTraitColumns(all: SampleGrid, rules: Rules, problems: Problem[]): SampleTable[] {
  const notes: string[] = [];
  const samples = withoutTextAnnotations(all, notes);
  const { grid, rows } = samples;
  const { header } = grid;
  for (const column of samples.columns.filter((column) => header[column] === '')) {
    problems.push(cellProblem(grid, 0, column, 'These values have no name.', 'Name them, or delete them.'));
  }
  const [kindOf, isLabels] = [kindsOf(rules), holdsLabels(samples, rules.missing)];
  const {
    trait = [],
    group = [],
    covariate = [],
    ignore = [],
  } = Object.groupBy(samples.columns, (column) => {
    const chosen = kindOf(header[column]);
    if (chosen) return chosen === 'sex' ? 'group' : chosen;
    const closes = grid.transposed && header.length > 100 && column >= header.length - 6;
    if (COUNTER_TOTAL.test(header[column]) || (closes && CLOSING_TOTAL.test(header[column]))) return 'ignore';
    return isLabels(column) ? 'group' : rules.role === 'covariates' ? 'covariate' : 'trait';
  });
  if (ignore.length > 0) notes.push(`Left out, being no genes: ${listed(ignore.map((column) => header[column]))}.`);

  const tables: SampleTable[] = [];
  if (trait.length > 0) {
    const names = numberRepeats(
      trait.map((column) => header[column]),
      notes,
    );
    const values = readValues(samples, trait, rules.missing, problems);
    let gaps = 0;
    for (let cell = 0; cell < values.length; cell++) if (Number.isNaN(values[cell])) gaps++;
    if (gaps > 0) notes.push(`${counted(gaps, 'trait value is', 'trait values are')} missing.`);
    tables.push({ kind: 'traits', ...sampleTableOf(samples), notes, names, values });
  }
  if (group.length + covariate.length > 0) {
    const values = readValues(samples, covariate, rules.missing, problems);
    const amounts = covariate.map((column, i) => ({
      name: header[column],
      values: values.subarray(i * rows.length, (i + 1) * rows.length),
    }));
    const attributes = readAttributes(samples, group, amounts, rules);
    tables.push({ ...attributes, names: numberRepeats(attributes.names, attributes.notes) });
  }
  return tables;
}
