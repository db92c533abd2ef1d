// Proposes which ids, written differently in two files, name the same sample. Only the user's word makes them one.
import { samplesOf } from './sampleLists.ts';
import { nameKey, type Table } from './tables.ts';

export interface NearMatch {
  id: string;
  /** As the project, or an earlier file, has it. */
  known: string;
}

/** An id without what R and spreadsheets change: letter case, an X before a digit, punctuation and leading zeros. */
export function looseKey(id: string): string {
  const parts = nameKey(id)
    .replace(/^x(?=\d)/, '')
    .match(/\d+|\p{L}+/gu);
  return parts?.map((part) => part.replace(/^0+(?=\d)/, '')).join('.') ?? id;
}

type Spelling = (id: string) => string | undefined;

function oneToOne(ids: string[], known: string[], ownSpelling: Spelling, knownSpelling: Spelling): NearMatch[] {
  const keyed = (list: string[], spelling: Spelling): Map<string, string[]> =>
    Map.groupBy(list, (id) => looseKey(spelling(id) ?? ''));
  const theirs = keyed(known, knownSpelling);
  return [...keyed(ids, ownSpelling)].flatMap(([key, own]) =>
    key !== '' && own.length === 1 && theirs.get(key)?.length === 1 ? [{ id: own[0], known: theirs.get(key)![0] }] : [],
  );
}

/** Ways to shorten a file's ids: without the start that they all share, or without an ending such as _liver or .bam. */
function shortenings(ids: string[]): Spelling[] {
  let shared = ids[0] ?? '';
  for (const id of ids) while (!id.startsWith(shared)) shared = shared.slice(0, -1);
  const prefix = shared.replace(/\d+$/, '');
  const upTo = (pieces: number): Spelling => {
    const start = new RegExp(`^([^_:. -]+[_:. -]){${pieces}}`);
    return (id) => start.exec(id)?.[0];
  };
  const endings = [3, 2, 1].map(upTo);
  // As featureCounts names a sample by its file's path.
  const inFolders = ids.some((id) => id.includes('/'))
    ? endings.map(
        (cut): Spelling =>
          (id) =>
            cut(id.replace(/.*\//, '')),
      )
    : [];
  return [(id) => id.slice(prefix.length), ...endings, ...inFolders];
}

/** Further ids that tables list beside their samples' own, such as GEO's titles. */
function otherIds(tables: Table[]): Spelling[] {
  return tables.flatMap((table) =>
    table.kind !== 'attributes'
      ? []
      : table.names.flatMap((name, column): Spelling[] => {
          if (!/^title$|(^|[\W_])(id|name|tag)$/i.test(name)) return [];
          const labels = new Map(table.samples.map((id, row) => [id, table.labels[column][row] ?? undefined]));
          return [(id) => labels.get(id)];
        }),
  );
}

/** Row numbers are no ids, and resemble any. */
function idsIn(tables: Table[]): string[] {
  const ids = samplesOf(tables.filter((table) => 'samples' in table && !table.numbered));
  return [...new Map(ids.toReversed().map((id) => [nameKey(id), id])).values()].reverse();
}

export function proposeMatches(tables: Table[], earlier: Table[]): NearMatch[] {
  const [own, theirs] = [idsIn(tables), idsIn(earlier)];
  const without = (list: string[], others: string[]): string[] => {
    const keys = new Set(others.map(nameKey));
    return list.filter((id) => !keys.has(nameKey(id)));
  };
  const same: Spelling = (id) => id;
  const matches = oneToOne(without(own, theirs), without(theirs, own), same, same);
  const ids = without(own, [...theirs, ...matches.map(({ id }) => id)]);
  const known = without(theirs, [...own, ...matches.map((match) => match.known)]);
  // These are bolder, so one is believed only where it is the rule of the file, and not a coincidence.
  const [best = []] = [
    ...[...otherIds(tables), ...shortenings(ids)].map((spelling) => oneToOne(ids, known, spelling, same)),
    ...[...otherIds(earlier), ...shortenings(known)].map((spelling) => oneToOne(ids, known, same, spelling)),
  ].sort((a, b) => b.length - a.length);
  return best.length > Math.min(own.length, theirs.length) / 2 && best.length > 1 ? [...matches, ...best] : matches;
}

export function withMatches(table: Table, matches: NearMatch[]): Table {
  if (!('samples' in table) || matches.length === 0) return table;
  const known = new Map(matches.map((match) => [nameKey(match.id), match.known]));
  return { ...table, samples: table.samples.map((id) => known.get(nameKey(id)) ?? id) };
}
