import { listed } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import type { Study } from './study.ts';
import { nameKey } from './tables.ts';

function addTo(lists: Map<string, number[]>, name: string, index: number): void {
  const list = lists.get(nameKey(name));
  if (!list) lists.set(nameKey(name), [index]);
  else if (list.at(-1) !== index) list.push(index);
}

/** Finds what the user typed among a study's names: exactly, or else in another letter case, or else as an alias. */
export class NameIndex {
  private readonly names: readonly string[];
  private readonly exact: Map<string, number>;
  private readonly loose = new Map<string, number[]>();
  private readonly aliased = new Map<string, number[]>();

  constructor(names: readonly string[], aliases: readonly string[][] = []) {
    this.names = names;
    this.exact = new Map(names.map((name, index) => [name, index]));
    names.forEach((name, index) => addTo(this.loose, name, index));
    aliases.forEach((own, index) => own.forEach((alias) => addTo(this.aliased, alias, index)));
  }

  /** Everything that a name could mean. */
  matches(name: string): number[] {
    const exact = this.exact.get(name);
    return exact === undefined ? (this.loose.get(nameKey(name)) ?? this.aliased.get(nameKey(name)) ?? []) : [exact];
  }

  /** The same, and also whatever has the name as an alias, as the other probes of a gene do. */
  everyMatch(name: string): number[] {
    return [...new Set([...this.matches(name), ...(this.aliased.get(nameKey(name)) ?? [])])];
  }

  /** The index of each name. All the unknown ones are reported together. */
  findAll(names: readonly string[], what: string): number[] {
    const unknown = [...new Set(names)].filter((name) => this.matches(name).length !== 1);
    if (unknown.length > 0) {
      const problems = unknown.slice(0, 10).map((name) => this.explain(name, what));
      if (unknown.length > 10) problems.push({ message: `Also not found: ${listed(unknown.slice(10))}.` });
      throw new UserError(problems);
    }
    return names.map((name) => this.matches(name)[0]);
  }

  private explain(name: string, what: string): Problem {
    const matches = this.matches(name).map((index) => this.names[index]);
    if (matches.length > 1) return { message: `"${name}" could mean ${listed(matches)}.`, remedy: 'Name one of them.' };
    const stem = nameKey(name).slice(0, Math.max(3, name.length - 2));
    const near = this.names.filter((known) => nameKey(known).startsWith(stem));
    return {
      message: `There is no ${what} named "${name}".`,
      remedy: near.length > 0 ? `Similar names: ${listed(near)}.` : 'Check the spelling.',
    };
  }
}

export function traitIndex({ traits, genes }: Pick<Study, 'traits' | 'genes'>): NameIndex {
  return new NameIndex(
    traits,
    genes.map(({ aliases }) => aliases),
  );
}

/** The names that hold this text, or have an alias that does; best match first. */
export function searchNames(names: readonly string[], aliases: string[][] | undefined, text: string): number[] {
  const wanted = nameKey(text);
  const rank = (name: string): number => {
    const at = nameKey(name).indexOf(wanted);
    return at < 0 ? Infinity : name.length === wanted.length ? 0 : at === 0 ? 2 : 4;
  };
  const ranks = names.map((name, index) =>
    (aliases?.[index] ?? []).reduce((best, alias) => Math.min(best, rank(alias) + 1), rank(name)),
  );
  return ranks.flatMap((value, index) => (value < Infinity ? [index] : [])).sort((a, b) => ranks[a] - ranks[b]);
}
