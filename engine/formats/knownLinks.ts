// What is known from elsewhere: knock-out signatures, published edges and gene sets, as lists, SIF or GMT.
import { listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { quoted } from './grid.ts';
import { parseNameList } from './nameLists.ts';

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

/** The number of a trait that goes by this name. */
export type FindTrait = (name: string) => number | undefined;

export interface Link {
  source: string;
  kind: string;
  targets: string[];
}

const UNDIRECTED =
  /^(pp|gg|ppi|binds?|binding|physical|co.?express\w*|correlat\w*|neighbou?r.of|interacts|.*[ _-]with)$/i;
const BACKWARD = /[ _-]by$|^(target|downstream).of$/i;

export function groupLinks(links: Link[]): KnownLinks {
  const wayOf = (kind: string): string =>
    UNDIRECTED.test(kind) ? 'undirected' : BACKWARD.test(kind) ? 'backward' : 'forward';
  const { undirected = [], backward = [], forward = [] } = Object.groupBy(links, ({ kind }) => wayOf(kind));
  const turned = backward.flatMap(({ source, targets }) =>
    targets.map((name) => ({ source: name, targets: [source] })),
  );
  const signatures = [...Map.groupBy([...forward, ...turned], ({ source }) => source)].map(
    ([name, own]): KnownGroup => ({
      kind: 'targets',
      name,
      members: [...new Set(own.flatMap(({ targets }) => targets))],
    }),
  );
  const pairs = undirected.flatMap(({ source, targets }) =>
    targets.map((name): KnownGroup => ({ kind: 'set', name: '', members: [source, name] })),
  );
  const noteOn = (some: Link[], way: string): string[] => {
    const kinds = [...new Set(some.map(({ kind }) => kind))].filter(Boolean).map(quoted);
    return kinds.length > 0 ? [`Links of kind ${listed(kinds, 10)} were read from ${way}.`] : [];
  };
  return {
    groups: [...signatures, ...pairs],
    notes: [...noteOn(forward, 'the first name to the second'), ...noteOn(backward, 'the second name to the first')],
  };
}

/** Genes that are `regulator`'s targets, or else a set. */
export function listOf(name: string, members: string[], regulator: string | undefined): KnownLinks {
  return { groups: [{ kind: regulator ? 'targets' : 'set', name: regulator ?? name, members }], notes: [] };
}

/** The names, if they are on one line or one a line. As a table, "Body fat" would be two columns. */
export function asPlainList(text: string): string[] | undefined {
  const lines = text.trim().split(/\s*[\r\n]\s*/);
  const isTable = /[\t,;|]/.test(text.replace(/"[^"]*"/g, '')) || lines.every((line) => line.includes(' '));
  return lines.length > 1 && isTable ? undefined : parseNameList(text, true);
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
export function readSif(file: string, text: string, regulator?: string): KnownLinks {
  if (regulator)
    throw new UserError({
      file,
      message: 'This file names its own regulators.',
      remedy: 'Name none yourself (--regulator).',
    });
  const lines = fieldsOf(text, text.includes('\t') ? /\t+/ : / +/);
  const short = lines.find(({ fields }) => fields.length === 2 || (fields.length === 1 && /,.*,/.test(fields[0])));
  if (short)
    throw new UserError({
      file,
      row: short.row,
      message: 'This line is not a link.',
      remedy: 'Write source, kind of link and target, with tabs or spaces between.',
    });
  return groupLinks(
    lines.flatMap(({ fields: [source, kind, ...targets] }) => (kind ? [{ source, kind, targets }] : [])),
  );
}

/** Name, description, and members. A set typed by hand may lack its description. */
export function readGmt(file: string, text: string, regulator: string | undefined, find: FindTrait): KnownLinks {
  const lines = fieldsOf(text, /\t/);
  if (lines.length > 0 && !text.includes('\t'))
    throw new UserError({
      file,
      row: lines[0].row,
      message: 'This line has no tabs.',
      remedy: 'Separate name, description and genes by tabs.',
    });
  const groups = lines.map(({ fields: [name, second = '', ...members] }): KnownGroup => ({
    kind: regulator ? 'targets' : 'set',
    name: regulator ?? name,
    members: [...new Set([find(second) === undefined ? '' : second, ...members].filter(Boolean))],
  }));
  return { groups, notes: [] };
}
