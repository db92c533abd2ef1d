import type { Gene } from './study.ts';
import { nameKey, type GeneTable } from './tables.ts';

/** The column of a gene table that names the most traits. */
export function traitColumn({ entries }: GeneTable, traits: string[]): number {
  const keys = new Set(traits.map(nameKey));
  const counts = entries[0].names.map(
    (_, column) => new Set(entries.map(({ names }) => nameKey(names[column])).filter((key) => keys.has(key))).size,
  );
  return counts.indexOf(Math.max(...counts));
}

/** Each trait's aliases and position. A later table's position overrides an earlier one's. */
export function genesOf(traits: string[], tables: GeneTable[]): Gene[] {
  const genes = traits.map((): Gene => ({ aliases: [], place: null }));
  for (const table of tables) {
    const column = traitColumn(table, traits);
    const byName = Map.groupBy(table.entries, ({ names }) => nameKey(names[column]));
    traits.forEach((trait, i) => {
      const alike = byName.get(nameKey(trait)) ?? [];
      const exact = alike.filter(({ names }) => names[column] === trait);
      const entries = exact.length > 0 ? exact : alike;
      const aliases = entries.flatMap(({ names }) =>
        names.flatMap((cell) => (cell === trait ? [] : cell.split(/\s*(?:[;|,]|\/\/\/)\s*/))),
      );
      genes[i].aliases = [...new Set([...genes[i].aliases, ...aliases])].filter((alias) => alias && alias !== trait);
      // A name listed on two chromosomes has no one place.
      const placed = entries.filter(({ chromosome }) => chromosome !== null);
      if (new Set(placed.map(({ chromosome }) => chromosome)).size === 1)
        genes[i].place = { chromosome: placed[0].chromosome!, cM: placed[0].cM, Mb: placed[0].Mb };
    });
  }
  return genes;
}
