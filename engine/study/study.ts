import type { CountScaling } from './countScaling.ts';
import type { CrossType, MapEntry } from './tables.ts';

export interface Marker {
  name: string;
  /** Null for a marker that no map lists. */
  place: Omit<MapEntry, 'marker'> | null;
}

export interface GenePlace {
  chromosome: string;
  /** The middle of the gene. */
  cM: number | null;
  Mb: number | null;
}

/** What is known of the gene behind a trait. */
export interface Gene {
  aliases: string[];
  place: GenePlace | null;
}

/** A label that each sample carries, such as sex or batch. */
export interface Attribute {
  name: string;
  labels: (string | null)[];
  /** The labels are amounts, such as ages, and not groups. */
  numeric?: boolean;
}

/** A sample that the user has set aside. */
export interface Exclusion {
  sample: string;
  reason: string;
}

export interface TraitSet {
  files: string[];
  traits: number[];
  /** For read counts. */
  scaling?: () => CountScaling;
}

/** All of a project's data, joined by sample id. */
export interface Study {
  cross: CrossType;
  samples: string[];
  /** For each sample, why it is left out of analyses; null if it is not. */
  excluded: (string | null)[];
  attributes: Attribute[];
  /** In genome order. */
  markers: Marker[];
  /** One marker's allele dosages across `samples`, NaN where missing. */
  dosages: (marker: number) => Float64Array;
  /** The same, keeping the partly known calls NOT_AA and NOT_BB. */
  calls(marker: number): Float64Array;
  genotyped: boolean[];
  /** In name order. */
  traits: string[];
  genes: Gene[];
  /** The members of each trait that is a module's eigengene. */
  modules: Map<string, string[]>;
  /** One trait's values across `samples`, NaN where missing. Read counts come as log2 counts per million. */
  traitValues(trait: number): Float64Array;
  /** The same, as imported. */
  rawValues(trait: number): Float64Array;
  /** Traits that came in the same files, such as one tissue's genes. Eigengenes are in none. */
  traitSets: TraitSet[];
  /** Null for a trait that is not a read count. */
  isExpressed(trait: number): boolean | null;
  /** Which samples have a value for any of these traits. */
  measured(traits: number[]): boolean[];
}

export const SEX_NAME = /^sex$/;
export const DIRECTION_NAME = /^(pgm|cross[ _.-]?(direction|dir|info)|direction)$/i;

export function findAttribute({ attributes }: Pick<Study, 'attributes'>, name: RegExp): Attribute | undefined {
  return attributes.find((attribute) => name.test(attribute.name));
}

export function distinctLabels(labels: (string | null)[]): string[] {
  return [...new Set(labels)].filter((label) => label !== null).sort();
}

/** What "all traits" means: all but the barely expressed genes. */
export function traitsWorthTesting(study: Study): number[] {
  return [...study.traits.keys()].filter((trait) => study.isExpressed(trait) !== false);
}
