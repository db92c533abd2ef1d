// What is known from elsewhere: knock-out signatures, published edges and gene sets, as tables, SIF or GMT.
import { fileStem } from '../study/tables.ts';
import { counted } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { bodyRows, cellProblem, quoted, type Grid } from './grid.ts';
import { heading, TRAIT_HEADING } from './headings.ts';
import { isMissing, parseNumber } from './numbers.ts';

/**
 * A regulator with its targets, of which it may have none. A `set` has members that are linked in no direction, unless
 * its name turns out to be a regulator's.
 */
export interface KnownGroup {
  kind: 'targets' | 'set';
  name: string;
  members: string[];
}

export interface KnownLinks {
  groups: KnownGroup[];
  notes: string[];
}

const SOURCE =
  /^(regulator|source|from|driver|tf|transcription factor|(gene )?(knock ?out|ko|knocked out|deleted|deletion|mutant|perturbed|perturbation)( gene)?|upstream)( (gene|name|symbol|id))*$/;
const TARGET = /^(target|to|responder|downstream|(affected|regulated) gene)s?( (gene|name|symbol|id))*$/;
const ADJUSTED_P = /^(p ?adj\w*|adj\w* p( ?val(ue)?)?|fdr|q( ?val(ue)?)?)$/;
const PLAIN_P = /^p( ?val(ue)?)?$/;
const LEVEL = 0.05;
const UNDIRECTED = /^(pp|gg|ppi|interacts([ _-]with)?|binds?|in[ _-]complex[ _-]with|neighbor[ _-]of|co-?expressed)$/i;

function byRegulator(links: [string, string | undefined][]): KnownGroup[] {
  return [...Map.groupBy(links, ([source]) => source)].map(([name, own]) => ({
    kind: 'targets',
    name,
    members: [...new Set(own.flatMap(([, target]) => target ?? []))],
  }));
}

/** A table of tests lists the genes that did not change too. */
function passingRows(grid: Grid, notes: string[]): (row: number) => boolean {
  const column = [ADJUSTED_P, PLAIN_P]
    .map((pattern) => grid.header.findIndex((cell) => pattern.test(heading(cell))))
    .find((found) => found >= 0);
  if (column === undefined) return () => true;
  const pOf = (row: number): number => parseNumber(grid.cell(row, column).replace(/^[<≤]\s*/, ''), grid.decimalMark);
  const wrong = bodyRows(grid).find((row) => !(pOf(row) >= 0 && pOf(row) <= 1) && !isMissing(grid.cell(row, column)));
  if (wrong)
    throw new UserError(
      cellProblem(
        grid,
        wrong,
        column,
        `${quoted(grid.cell(wrong, column))} is not a p-value.`,
        'Correct it, or remove the column.',
      ),
    );
  const failing = bodyRows(grid).filter((row) => !(pOf(row) <= LEVEL)).length;
  if (failing > 0)
    notes.push(
      `${counted(failing, 'row')} without ${quoted(grid.header[column])} of ${LEVEL} or less count as no effect.`,
    );
  return (row) => pOf(row) <= LEVEL;
}

/** Regulators beside targets; or one list of genes, which are `regulator`'s targets or else a set. */
export function readKnownTable(grid: Grid, regulator: string | undefined): KnownLinks {
  const headed = (pattern: RegExp, but = -1): number =>
    grid.header.findIndex((cell, column) => column !== but && pattern.test(heading(cell)));
  const source = headed(SOURCE);
  const target = [headed(TARGET), headed(TRAIT_HEADING, source)].find((column) => column >= 0) ?? -1;
  const notes: string[] = [];
  const passes = passingRows(grid, notes);
  const targetsIn = (row: number, column: number): string[] =>
    isMissing(grid.cell(row, column)) || !passes(row)
      ? []
      : grid
          .cell(row, column)
          .split(/\s*(?:[;|]|, )\s*/)
          .filter(Boolean);
  if (source >= 0 && target >= 0) {
    const blank = bodyRows(grid).find((row) => isMissing(grid.cell(row, source)));
    if (blank)
      throw new UserError(
        cellProblem(grid, blank, source, 'The regulator is blank.', 'Fill it in, or delete the row.'),
      );
    const links = bodyRows(grid).flatMap((row) =>
      [undefined, ...targetsIn(row, target)].map((name): [string, string | undefined] => [
        grid.cell(row, source),
        name,
      ]),
    );
    return { groups: byRegulator(links), notes };
  }
  if (source >= 0 || (grid.header.length > 1 && regulator === undefined)) {
    const remedy =
      'Head two columns regulator and target. If it lists the targets of one regulator, name that (--regulator).';
    throw new UserError(
      cellProblem(grid, 0, 0, 'It is not clear which column holds the regulators and which their targets.', remedy),
    );
  }
  const rows = target < 0 && grid.header.length === 1 ? [0, ...bodyRows(grid)] : bodyRows(grid);
  const members = [...new Set(rows.flatMap((row) => targetsIn(row, Math.max(0, target))))];
  return { groups: [{ kind: regulator ? 'targets' : 'set', name: regulator ?? fileStem(grid.file), members }], notes };
}

/** Cytoscape's rule: with any tab in the file, only tabs separate. */
function fieldsOf(text: string, separator: RegExp): { row: number; fields: string[] }[] {
  return text
    .split(/\r\n?|\n/)
    .map((line, i) => ({
      row: i + 1,
      fields: line
        .trim()
        .split(separator)
        .map((field) => field.trim().replace(/^"(.*)"$/, '$1')),
    }))
    .filter(({ fields }) => fields[0] !== '' && !fields[0].startsWith('#'));
}

/** Source, kind of link, and targets. A name alone is a node with no edge, which says nothing of a knock-out. */
export function readSif(file: string, text: string): KnownLinks {
  const lines = fieldsOf(text, text.includes('\t') ? /\t+/ : / +/).filter(({ fields }) => fields.length > 1);
  const short = lines.find(({ fields }) => fields.length === 2);
  if (short)
    throw new UserError({
      file,
      row: short.row,
      message: 'This line has two fields.',
      remedy: 'Write source, kind of link and target.',
    });
  const { directed = [], undirected = [] } = Object.groupBy(lines, ({ fields }) =>
    UNDIRECTED.test(fields[1]) ? 'undirected' : 'directed',
  );
  const linksOf = (some: typeof lines): [string, string][] =>
    some.flatMap(({ fields: [source, , ...targets] }) => targets.map((target): [string, string] => [source, target]));
  return {
    groups: [
      ...byRegulator(linksOf(directed)),
      ...linksOf(undirected).map((members): KnownGroup => ({ kind: 'set', name: '', members })),
    ],
    notes: [],
  };
}

/** Name, description, and members. */
export function readGmt(file: string, text: string, regulator: string | undefined): KnownLinks {
  const lines = fieldsOf(text, /\t/);
  if (lines.length > 0 && !text.includes('\t'))
    throw new UserError({
      file,
      row: lines[0].row,
      message: 'This line has no tabs.',
      remedy: 'Separate name, description and genes by tabs.',
    });
  const groups = lines.map(({ fields: [name, , ...members] }): KnownGroup => ({
    kind: regulator ? 'targets' : 'set',
    name: regulator ?? name,
    members: [...new Set(members.filter(Boolean))],
  }));
  return { groups, notes: [] };
}
