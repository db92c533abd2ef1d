import { compareText } from '../numerics/lists.ts';
import { genesOf } from './genes.ts';
import { scaleCounts, type CountScaling } from './countScaling.ts';
import { withNamedX } from './numberedX.ts';
import type { Attribute, Exclusion, Marker, Study, TraitSet } from './study.ts';
import {
  columnKey,
  fileStem,
  nameKey,
  NO_CALL,
  samplesWithCalls,
  tablesOfKind,
  type CrossType,
  type GenotypeTable,
  type SampleTable,
  type Table,
  type TraitTable,
} from './tables.ts';

/** The sample attribute that records which file a sample's traits came from. */
export const FILE_ATTRIBUTE = 'file';

/** Where one named column is found: in which tables, and for which of the study's samples. */
interface Column<T> {
  name: string;
  parts: { table: T; index: number; rows: number[]; inOrder: boolean }[];
}

function joinColumns<T extends SampleTable>(tables: T[], sampleIndex: Map<string, number>): Column<T>[] {
  const columns = new Map<string, Column<T>>();
  for (const table of tables) {
    const rows = table.samples.map((sample) => sampleIndex.get(nameKey(sample))!);
    const inOrder = rows.length === sampleIndex.size && rows.every((sample, row) => sample === row);
    table.names.forEach((name, index) => {
      const key = columnKey(table.kind, name);
      columns.getOrInsert(key, { name, parts: [] }).parts.push({ table, index, rows, inOrder });
    });
  }
  return [...columns.values()];
}

function gather({ parts }: Column<GenotypeTable | TraitTable>, sampleCount: number): Float64Array {
  const [{ table: first, index: at, inOrder }] = parts;
  if (parts.length === 1 && inOrder && first.values instanceof Float64Array)
    return first.values.slice(at * sampleCount, (at + 1) * sampleCount);
  const joined = new Float64Array(sampleCount).fill(NaN);
  for (const { table, index, rows } of parts) {
    const { values, replaces } = table;
    const noCall = values instanceof Uint8Array ? NO_CALL : NaN;
    for (let row = 0, cell = index * rows.length; row < rows.length; row++, cell++) {
      const value = values[cell] === noCall ? NaN : values[cell];
      if (replaces || !Number.isNaN(value)) joined[rows[row]] = value;
    }
  }
  return joined;
}

function markerPlaces(tables: Table[], x: string | null | undefined): Map<string, Marker['place']> {
  const places = new Map<string, Marker['place']>();
  for (const { marker, chromosome: written, cM, Mb } of tablesOfKind(tables, 'map').flatMap((map) => map.entries)) {
    const chromosome = withNamedX(written, x);
    const before = places.get(nameKey(marker));
    const kept = before?.chromosome === chromosome ? before : undefined;
    places.set(nameKey(marker), { chromosome, cM: cM ?? kept?.cM ?? null, Mb: Mb ?? kept?.Mb ?? null });
  }
  return places;
}

/** 2 before 10, and numbers before names. */
function compareChromosomes(a: string, b: string): number {
  return a === b ? 0 : (Number(a) || Infinity) - (Number(b) || Infinity) || compareText(a, b);
}

function compareMarkers(a: Marker, b: Marker): number {
  if (!a.place || !b.place) return Number(!a.place) - Number(!b.place) || compareText(nameKey(a.name), nameKey(b.name));
  return (
    compareChromosomes(a.place.chromosome, b.place.chromosome) ||
    (a.place.cM ?? Infinity) - (b.place.cM ?? Infinity) ||
    (a.place.Mb ?? Infinity) - (b.place.Mb ?? Infinity) ||
    compareText(nameKey(a.name), nameKey(b.name))
  );
}

/** Files that give the same traits for different samples are batches, which the user may want to split or adjust for. */
function fileAttribute(traits: Column<TraitTable>[], sampleCount: number): Attribute[] {
  const labels = new Array<string | null>(sampleCount).fill(null);
  const batches = new Map<TraitTable, number[]>();
  for (const { parts } of traits) if (parts.length > 1) for (const { table, rows } of parts) batches.set(table, rows);
  const widestFirst = [...batches].sort(([a], [b]) => b.names.length - a.names.length);
  const used = new Map<string, number>();
  for (const [table, rows] of widestFirst) {
    // Two folders may each hold an expression.csv.
    const copy = used.set(table.file, (used.get(table.file) ?? 0) + 1).get(table.file)!;
    for (const row of rows) labels[row] ??= fileStem(table.file) + (copy > 1 ? ` (${copy})` : '');
  }
  return new Set(labels.filter(Boolean)).size > 1 ? [{ name: FILE_ATTRIBUTE, labels }] : [];
}

/** Tables that share a trait are batches of one set. Counts are scaled across the whole set, when first needed. */
function findTraitSets(traits: Column<TraitTable>[], included: boolean[]): TraitSet[] {
  const leaders = new Map<TraitTable, TraitTable>();
  const leader = (table: TraitTable): TraitTable => (leaders.has(table) ? leader(leaders.get(table)!) : table);
  for (const { parts } of traits) {
    for (const { table } of parts)
      if (leader(table) !== leader(parts[0].table)) leaders.set(leader(table), leader(parts[0].table));
  }
  const sets = [...Map.groupBy(traits.keys(), (trait) => leader(traits[trait].parts[0].table))];
  return sets.flatMap(([{ counts, members }, own]): TraitSet[] => {
    const files = [...new Set(own.flatMap((trait) => traits[trait].parts.map(({ table }) => table.file)))];
    let scaling: CountScaling | undefined;
    const scale = (): CountScaling =>
      (scaling ??= scaleCounts(own.length, (gene) => gather(traits[own[gene]], included.length), included));
    return members ? [] : [{ files, traits: own, scaling: counts ? scale : undefined }];
  });
}

/** Joins tables by sample id. Markers and traits get an order that owes nothing to the order in the files. */
export function assembleStudy(
  tables: Table[],
  cross: CrossType,
  { xChromosome, excluded = [] }: { xChromosome?: string | null; excluded?: Exclusion[] } = {},
): Study {
  const samples: string[] = [];
  const sampleIndex = new Map<string, number>();
  for (const sample of tables.flatMap((table) => ('samples' in table ? table.samples : []))) {
    if (!sampleIndex.has(nameKey(sample))) sampleIndex.set(nameKey(sample), samples.push(sample) - 1);
  }

  const places = markerPlaces(tables, xChromosome);
  const genotypeTables = tablesOfKind(tables, 'genotypes');
  const markers = joinColumns(genotypeTables, sampleIndex)
    .map((column) => ({ column, name: column.name, place: places.get(nameKey(column.name)) ?? null }))
    .sort(compareMarkers);
  const genotyped = samples.map(() => false);
  for (const id of genotypeTables.flatMap(samplesWithCalls)) genotyped[sampleIndex.get(id)!] = true;

  const traits = joinColumns(tablesOfKind(tables, 'traits'), sampleIndex).sort((a, b) => compareText(a.name, b.name));
  const attributes = joinColumns(tablesOfKind(tables, 'attributes'), sampleIndex).map(({ name, parts }): Attribute => {
    const labels = new Array<string | null>(samples.length).fill(null);
    for (const { table, index, rows } of parts) {
      table.labels[index].forEach((label, row) => {
        if (table.replaces || label !== null) labels[rows[row]] = label;
      });
    }
    const numeric = parts.every(({ table, index }) => table.amounts?.includes(table.names[index]));
    return { name, labels, ...(numeric && { numeric }) };
  });
  if (!attributes.some(({ name }) => nameKey(name) === FILE_ATTRIBUTE)) {
    attributes.push(...fileAttribute(traits, samples.length));
  }

  const traitNames = traits.map(({ name }) => name);
  const reasons = new Map(excluded.map(({ sample, reason }) => [nameKey(sample), reason]));
  const traitSets = findTraitSets(
    traits,
    samples.map((sample) => !reasons.has(nameKey(sample))),
  );
  const counted = new Map(
    traitSets.flatMap(({ traits: own, scaling }) =>
      scaling ? own.map((trait, gene) => [trait, { scaling, gene }] as const) : [],
    ),
  );
  const rawValues = (trait: number): Float64Array => gather(traits[trait], samples.length);
  const genes = genesOf(traitNames, tablesOfKind(tables, 'genes'));
  for (const { place } of genes) if (place) place.chromosome = withNamedX(place.chromosome, xChromosome);
  return {
    cross,
    samples,
    excluded: samples.map((sample) => reasons.get(nameKey(sample)) ?? null),
    attributes,
    markers: markers.map(({ name, place }) => ({ name, place })),
    calls: (marker) => gather(markers[marker].column, samples.length),
    dosages(marker) {
      const calls = gather(markers[marker].column, samples.length);
      for (let sample = 0; sample < calls.length; sample++) if (calls[sample] > 2) calls[sample] = NaN;
      return calls;
    },
    genotyped,
    traits: traitNames,
    genes,
    modules: new Map(
      tablesOfKind(tables, 'traits').flatMap(({ names, members = [] }) =>
        members.map((own, i) => [names[i], own] as const),
      ),
    ),
    rawValues,
    traitValues: (trait) => counted.get(trait)?.scaling().scaleInPlace(rawValues(trait)) ?? rawValues(trait),
    traitSets,
    isExpressed: (trait) => counted.get(trait)?.scaling().expressed[counted.get(trait)!.gene] ?? null,
    measured(chosen) {
      const measured = samples.map(() => false);
      // Each table's samples are struck off as they are found, so that most traits need no look.
      const waiting = new Map<TraitTable, number[]>();
      for (const trait of chosen) {
        let values: Float64Array | undefined;
        for (const { table, rows } of traits[trait].parts) {
          const left = waiting.get(table) ?? rows;
          if (left.length === 0) continue;
          const own = (values ??= rawValues(trait));
          waiting.set(
            table,
            left.filter((sample) => !(measured[sample] ||= !Number.isNaN(own[sample]))),
          );
        }
      }
      return measured;
    },
  };
}
