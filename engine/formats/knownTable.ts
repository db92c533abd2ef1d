// Known relationships as a table: regulators beside targets, or the genes that one experiment changed.
import { fileStem } from '../study/tables.ts';
import { counted, listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { allColumns, bodyRows, cellProblem, columnCells, quoted, type Grid } from './grid.ts';
import { heading, TRAIT_HEADING } from './headings.ts';
import { groupLinks, listOf, type FindTrait, type KnownLinks, type Link } from './knownLinks.ts';
import { isMissing, parseNumber } from './numbers.ts';

const SOURCE =
  /^(regulator|source|from|driver|tf|transcription factor|(gene )?(knock ?out|ko|knocked out|deleted|deletion|mutant|perturbed|perturbation)( gene)?|upstream)( (gene|name|symbol|id))*$/;
const TARGET = /^(target|to|responder|downstream|(affected|regulated) gene)s?( (gene|name|symbol|id))*$/;
const KIND = /^((interaction|relation(ship)?|edge)( type)?|kind)$/;
const ADJUSTED_P = /\b(p ?adj\w*|adj\w* p\w*|p ?val\w* adj\w*|fdr|q ?val\w*|bonferroni)\b|^q$/;
const PLAIN_P = /\bp ?val|^(log10 )?p$/;
const OUTCOME = /^(is )?(sig(nif\w*)?|effect|de|changed?|confirmed|hit|regulation|direction|status)$/;
const NO_EFFECT = /^(false|no?|0|none|no (effect|change)|n ?s|not? ?(sig\w*|de)|unchanged)$/;
const LEVEL = 0.05;
const MOST_COLUMNS_OF_LINKS = 8;

function refuse(grid: Grid, row: number, column: number, message: string, remedy: string): never {
  throw new UserError(cellProblem(grid, row, column, message, remedy));
}

function headed(grid: Grid, pattern: RegExp): number[] {
  return allColumns(grid).filter((column) => pattern.test(heading(grid.header[column])));
}

/** A table of tests lists the genes that did not change too. One test for each column that tells them apart. */
function effectTests(grid: Grid, notes: string[]): ((row: number) => boolean)[] {
  const tests: ((row: number) => boolean)[] = [];
  const [column, other] =
    [ADJUSTED_P, PLAIN_P].map((pattern) => headed(grid, pattern)).find(({ length }) => length) ?? [];
  if (other !== undefined)
    refuse(
      grid,
      0,
      other,
      `${quoted(grid.header[column])} and ${quoted(grid.header[other])} are both p-values.`,
      'Keep one.',
    );
  if (column !== undefined) {
    const logged = /log10/i.test(grid.header[column]);
    const pOf = (row: number): number => {
      const value = parseNumber(grid.cell(row, column).replace(/^[<≤]\s*/, ''), grid.decimalMark);
      return logged ? 10 ** -Math.abs(value) : value;
    };
    const wrong = bodyRows(grid).find((row) => !(pOf(row) >= 0 && pOf(row) <= 1) && !isMissing(grid.cell(row, column)));
    if (wrong)
      refuse(
        grid,
        wrong,
        column,
        `${quoted(grid.cell(wrong, column))} is not a p-value.`,
        'Correct it, or remove the column.',
      );
    tests.push((row) => pOf(row) <= LEVEL);
    notes.push(`A target needed a p-value (${quoted(grid.header[column])}) of ${LEVEL} or less.`);
  }
  for (const outcome of headed(grid, OUTCOME)) {
    const passes = (row: number): boolean => !NO_EFFECT.test(heading(grid.cell(row, outcome)));
    const failing = bodyRows(grid).filter((row) => !passes(row)).length;
    if (failing === 0) continue;
    tests.push(passes);
    notes.push(`By ${quoted(grid.header[outcome])}, ${counted(failing, 'row')} had no effect.`);
  }
  return tests;
}

/** A CSV guards a name such as -dG with an apostrophe. */
function unguarded(cell: string): string {
  return cell.replace(/^'(?=[-=+@])/, '');
}

/** The whole cell if that is a name, as "HDL, total" is. */
function namesIn(cell: string, find: FindTrait): string[] {
  const text = unguarded(cell);
  if (isMissing(text)) return [];
  return find(text) === undefined ? text.split(/\s*(?:[;|]|, )\s*/).filter(Boolean) : [text];
}

/** Of an id and a symbol, say, the column that names more traits. */
function bestNaming(grid: Grid, columns: number[], find: FindTrait): number | undefined {
  const known = (cell: string): boolean => namesIn(cell, find).some((name) => find(name) !== undefined);
  const counts = columns.map((column) => columnCells(grid, column).filter(known).length);
  return columns[counts.indexOf(Math.max(...counts))];
}

/** Without a column of regulators, a second column of other traits, or traits in the header, could mean anything. */
function isOneList(grid: Grid, column: number, find: FindTrait): boolean {
  const disagrees = (other: number): boolean => {
    const ends = bodyRows(grid).map((row) =>
      [column, other].map((own) => (/\p{L}/u.test(grid.cell(row, own)) ? find(grid.cell(row, own)) : undefined)),
    );
    const both = ends.filter((pair) => !pair.includes(undefined));
    return both.filter(([a, b]) => a !== b).length > both.length / 2;
  };
  return !grid.header.some((cell) => find(cell) !== undefined) && !allColumns(grid).some(disagrees);
}

/** Such a table is easily dropped in along with the data. */
export function refuseAsData(grid: Grid): void {
  if (
    grid.header.length > MOST_COLUMNS_OF_LINKS ||
    !headed(grid, SOURCE).includes(0) ||
    headed(grid, TARGET).length === 0
  )
    return;
  throw new UserError({
    file: grid.file,
    message: 'This looks like a list of known relationships, which is no part of the data.',
    remedy: 'Leave it out here. Once you have a result, compare that with it under Validation (--known).',
  });
}

export function readKnownTable(grid: Grid, regulator: string | undefined, find: FindTrait): KnownLinks {
  const source = bestNaming(grid, headed(grid, SOURCE), find);
  const candidates = [headed(grid, TARGET), headed(grid, TRAIT_HEADING), source === undefined ? allColumns(grid) : []];
  const target = bestNaming(
    grid,
    source === undefined ? candidates.flat() : (candidates.find(({ length }) => length) ?? []),
    find,
  );
  if (grid.header.length === 1 && source === undefined) {
    const cells = [...(candidates[0].length + candidates[1].length > 0 ? [] : grid.header), ...columnCells(grid, 0)];
    return listOf(
      fileStem(grid.file),
      cells.flatMap((cell) => namesIn(cell, find)),
      regulator,
    );
  }
  const asList = source === undefined && target !== undefined && isOneList(grid, target, find);
  if (target === undefined || (source === undefined && !(asList && regulator))) {
    const remedy = `Give it one row a link, under the headings regulator and target.${asList ? ' If it lists the targets of one regulator, name that (--regulator).' : ''}`;
    refuse(grid, 0, 0, 'It is not clear which column holds the regulators and which their targets.', remedy);
  }
  if (source !== undefined && regulator)
    refuse(grid, 0, source, 'This table names its own regulators.', 'Name none yourself (--regulator).');
  const blank = source === undefined ? undefined : bodyRows(grid).find((row) => isMissing(grid.cell(row, source)));
  if (blank) refuse(grid, blank, source!, 'The regulator is blank.', 'Fill it in, or delete the row.');

  const notes: string[] = [];
  const tests = effectTests(grid, notes);
  const kind = headed(grid, KIND).at(0);
  const links = bodyRows(grid).map((row): Link => ({
    source: regulator ?? unguarded(grid.cell(row, source!)),
    kind: kind === undefined ? '' : grid.cell(row, kind),
    targets: tests.every((passes) => passes(row)) ? namesIn(grid.cell(row, target), find) : [],
  }));
  const unused = grid.header.filter((_, column) => ![source, target, kind].includes(column));
  if (tests.length === 0 && unused.length > 0)
    notes.push(`Every row counted as a link, whatever its ${listed(unused.map(quoted))}.`);
  const grouped = groupLinks(links);
  return { groups: grouped.groups, notes: [...notes, ...grouped.notes] };
}
