// A simulated cross, and the same as the tables and the study that any other data become.
import { range } from '../numerics/lists.ts';
import { assembleStudy } from '../study/assemble.ts';
import type { Marker, Study } from '../study/study.ts';
import type { CrossType, Table } from '../study/tables.ts';
import type { Call } from '../words/cmst.ts';
import type { SimulatedMarker } from './cross.ts';

/** Simulated, or a project's own. No dosage is missing. */
export interface Genotypes {
  cross: CrossType;
  markers: (Marker & { dosages: Float64Array })[];
}

export interface SimulatedTrait {
  name: string;
  values: Float64Array;
  /** The marker at its gene, where the analysis is to know it. */
  gene?: number;
  /** The truth: the traits that drive it, directly or not. */
  upstream: number[];
}

export function genotypesOf(cross: CrossType, markers: SimulatedMarker[]): Genotypes {
  return {
    cross,
    markers: markers.map(({ name, chromosome, cM, dosages }) => ({
      name,
      place: { chromosome, cM, Mb: null },
      dosages,
    })),
  };
}

function sideBySide(columns: Float64Array[]): Float64Array {
  const values = new Float64Array(columns.length * columns[0].length);
  columns.forEach((column, i) => values.set(column, i * column.length));
  return values;
}

export function simulatedTables({ markers }: Genotypes, traits: SimulatedTrait[]): Table[] {
  const n = markers[0].dosages.length;
  const samples = range(1, n + 1).map((sample) => `Sim${String(sample).padStart(String(n).length, '0')}`);
  const bySample = { notes: [], samples, numbered: false, replaces: false };
  const map = markers.flatMap(({ name, place }) => (place ? [{ marker: name, ...place }] : []));
  const genes = traits.flatMap(({ name, gene }) => {
    const place = gene === undefined ? null : markers[gene].place;
    return place ? [{ names: [name], ...place }] : [];
  });
  const tables: Table[] = [
    {
      kind: 'genotypes',
      file: 'genotypes of the simulation',
      ...bySample,
      names: markers.map(({ name }) => name),
      values: sideBySide(markers.map(({ dosages }) => dosages)),
    },
    {
      kind: 'traits',
      file: 'simulated traits',
      ...bySample,
      names: traits.map(({ name }) => name),
      values: sideBySide(traits.map(({ values }) => values)),
    },
    { kind: 'map', file: 'map of the simulation', notes: [], entries: map },
    { kind: 'genes', file: 'simulated genes', notes: [], entries: genes },
  ];
  return tables.filter((table) => !('entries' in table) || table.entries.length > 0);
}

export function simulatedStudy(genotypes: Genotypes, traits: SimulatedTrait[]): Study {
  return assembleStudy(simulatedTables(genotypes, traits), genotypes.cross);
}

/** Traits, and the pairs of them to test. An arrow between a pair can only run from its first trait. */
export interface Trial {
  traits: SimulatedTrait[];
  /** `right` is the right one of CMST's four models, where the design is about those. */
  tests: { scenario: string; first: number; second: number; right?: Call }[];
}

/** Many trials as one. Names are numbered, since a study keeps its traits in name order. */
export function joinTrials(trials: Trial[]): Trial {
  const joined: Trial = { traits: [], tests: [] };
  const digits = String(trials.reduce((sum, { traits }) => sum + traits.length, 0)).length;
  for (const { traits, tests } of trials) {
    const offset = joined.traits.length;
    joined.tests.push(...tests.map((test) => ({ ...test, first: test.first + offset, second: test.second + offset })));
    joined.traits.push(
      ...traits.map((trait, i) => ({
        ...trait,
        name: `${String(offset + i + 1).padStart(digits, '0')} ${trait.name}`,
        upstream: trait.upstream.map((other) => other + offset),
      })),
    );
  }
  return joined;
}
