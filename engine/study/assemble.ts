import { compareText } from '../numerics/lists.ts';
import { genesOf } from './genes.ts';
import type { Attribute, Marker, Study } from './study.ts';
import {
  columnKey,
  fileStem,
  nameKey,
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
  parts: { table: T; index: number; rows: number[] }[];
}

function joinColumns<T extends SampleTable>(tables: T[], sampleIndex: Map<string, number>): Column<T>[] {
  const columns = new Map<string, Column<T>>();
  for (const table of tables) {
    const rows = table.samples.map((sample) => sampleIndex.get(nameKey(sample))!);
    table.names.forEach((name, index) => {
      const key = columnKey(table.kind, name);
      if (!columns.has(key)) columns.set(key, { name, parts: [] });
      columns.get(key)!.parts.push({ table, index, rows });
    });
  }
  return [...columns.values()];
}

function gather({ parts }: Column<GenotypeTable | TraitTable>, sampleCount: number): Float64Array {
  const joined = new Float64Array(sampleCount).fill(NaN);
  for (const { table, index, rows } of parts) {
    for (let row = 0; row < rows.length; row++) {
      const value = table.values[index * rows.length + row];
      if (table.replaces || !Number.isNaN(value)) joined[rows[row]] = value;
    }
  }
  return joined;
}

function markerPlaces(tables: Table[]): Map<string, Marker['place']> {
  const places = new Map<string, Marker['place']>();
  for (const { marker, chromosome, cM, Mb } of tablesOfKind(tables, 'map').flatMap((map) => map.entries)) {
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

/** Joins tables by sample id. Markers and traits get an order that owes nothing to the order in the files. */
export function assembleStudy(tables: Table[], cross: CrossType): Study {
  const samples: string[] = [];
  const sampleIndex = new Map<string, number>();
  for (const sample of tables.flatMap((table) => ('samples' in table ? table.samples : []))) {
    if (!sampleIndex.has(nameKey(sample))) sampleIndex.set(nameKey(sample), samples.push(sample) - 1);
  }

  const places = markerPlaces(tables);
  const genotypeTables = tablesOfKind(tables, 'genotypes');
  const markers = joinColumns(genotypeTables, sampleIndex)
    .map((column) => ({ column, name: column.name, place: places.get(nameKey(column.name)) ?? null }))
    .sort(compareMarkers);
  const genotyped = samples.map(() => false);
  for (const { samples: ids, values } of genotypeTables) {
    ids.forEach((id, row) => {
      let cell = row;
      while (cell < values.length && Number.isNaN(values[cell])) cell += ids.length;
      if (cell < values.length) genotyped[sampleIndex.get(nameKey(id))!] = true;
    });
  }

  const traits = joinColumns(tablesOfKind(tables, 'traits'), sampleIndex).sort((a, b) => compareText(a.name, b.name));
  const attributes = joinColumns(tablesOfKind(tables, 'attributes'), sampleIndex).map(({ name, parts }) => {
    const labels = new Array<string | null>(samples.length).fill(null);
    for (const { table, index, rows } of parts) {
      table.labels[index].forEach((label, row) => {
        if (table.replaces || label !== null) labels[rows[row]] = label;
      });
    }
    return { name, labels };
  });
  if (!attributes.some(({ name }) => nameKey(name) === FILE_ATTRIBUTE)) {
    attributes.push(...fileAttribute(traits, samples.length));
  }

  const traitNames = traits.map(({ name }) => name);
  return {
    cross,
    samples,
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
    genes: genesOf(traitNames, tablesOfKind(tables, 'genes')),
    modules: new Map(
      tablesOfKind(tables, 'traits').flatMap(({ names, members = [] }) =>
        members.map((own, i) => [names[i], own] as const),
      ),
    ),
    traitValues: (trait) => gather(traits[trait], samples.length),
    measured(chosen) {
      const measured = samples.map(() => false);
      for (const trait of chosen) {
        const values = gather(traits[trait], samples.length);
        for (let sample = 0; sample < values.length; sample++) measured[sample] ||= !Number.isNaN(values[sample]);
      }
      return measured;
    },
  };
}
