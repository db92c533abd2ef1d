// What a trait is regressed on at each position of one chromosome (Haley and Knott 1992).
import { mean } from '../numerics/lists.ts';
import { fillExpectedDosagesInPlace } from '../study/expectedDosage.ts';
import type { CrossType } from '../study/tables.ts';
import {
  genotypeProbabilities,
  positionsWithGrid,
  UNTYPED,
  type GridPosition,
  type Inheritance,
} from './genotypeProbabilities.ts';

/** On X, the samples that share a set of possible genotypes: males, and the females of each cross direction. */
export interface XGroup {
  male: boolean;
  samples: number[];
}

export interface ChromosomeData {
  cross: CrossType;
  /** Each marker's position, and its calls by sample. */
  at: number[];
  calls: Float64Array[];
  /** Whether positions are in cM and calls are whole, so that genotypes between markers can be inferred. */
  inferBetween: boolean;
  /** In a cross with two genotypes, the dosage of each. */
  twoStates: number[];
  isX: boolean;
  xGroups: XGroup[] | null;
}

export interface ChromosomeDesign {
  positions: GridPosition[];
  /** Each position's predictors, and each marker's genotype classes. */
  columns: Float64Array[][];
  observed: Int8Array[];
}

function observedStates({ cross, calls, twoStates, xGroups }: ChromosomeData): Int8Array[] {
  const isMale = new Set(xGroups?.flatMap(({ male, samples }) => (male ? samples : [])));
  const stateOf = (call: number, sample: number): number => {
    if (cross === 'other' || (cross === 'f2' && !xGroups)) return Math.round(call);
    if (call > 2) return UNTYPED;
    // An F2 male is one homozygote or the other. A female is heterozygous or not, whichever homozygote her cross allows.
    if (cross === 'f2') return isMale.has(sample) ? (call === 1 ? UNTYPED : call / 2) : Number(call === 1);
    // A backcross male's X may be written as the heterozygote or as the far homozygote.
    if (cross === 'bc' && xGroups) return Number(Math.round(call) !== twoStates[0]);
    return twoStates.indexOf(Math.round(call));
  };
  return calls.map((marker) => {
    const states = new Int8Array(marker.length);
    for (let sample = 0; sample < marker.length; sample++)
      states[sample] = Number.isNaN(marker[sample]) ? UNTYPED : stateOf(marker[sample], sample);
    return states;
  });
}

function inheritanceOf({ cross, isX, xGroups }: ChromosomeData): Inheritance {
  if (cross === 'f2') return xGroups ? 'two-state' : 'f2';
  if (cross === 'ril-sib') return isX ? 'ril-sib-x' : cross;
  return cross === 'ril-self' ? cross : 'two-state';
}

function atMarkers({ cross, calls, xGroups }: ChromosomeData): Float64Array[][] {
  const dosages = calls.map((marker) => marker.map((call) => (call > 2 ? NaN : call)));
  const dominance =
    cross === 'f2' &&
    !xGroups &&
    calls.every((marker) => marker.every((call) => Number.isNaN(call) || Number.isInteger(call)));
  const heterozygous = dominance
    ? dosages.map((marker) => marker.map((dosage) => (Number.isNaN(dosage) ? NaN : Number(dosage === 1))))
    : [];
  // Otherwise a missing male would be filled in from the females' mean.
  for (const { samples } of xGroups ?? []) {
    for (const marker of dosages) {
      const centre = mean(samples.map((sample) => marker[sample]).filter(Number.isFinite));
      for (const sample of samples) marker[sample] -= centre;
    }
  }
  for (const columns of [dosages, heterozygous]) fillExpectedDosagesInPlace(columns);
  return dosages.map((additive, marker) => (dominance ? [additive, heterozygous[marker]] : [additive]));
}

export function chromosomeDesign(data: ChromosomeData): ChromosomeDesign {
  const observed = observedStates(data);
  const positions = data.inferBetween ? positionsWithGrid(data.at) : data.at.map((at, marker) => ({ at, marker }));
  // With the intercept, all states but one span the same space as any additive and dominance coding.
  const columns = data.inferBetween
    ? genotypeProbabilities(inheritanceOf(data), positions, observed).map((states) => states.slice(1))
    : atMarkers(data);
  const { xGroups } = data;
  if (!xGroups) return { positions, columns, observed };
  const withinGroups = ([column]: Float64Array[]): Float64Array[] =>
    xGroups.map(({ samples }) => {
      const own = new Float64Array(column.length);
      for (const sample of samples) own[sample] = column[sample];
      return own;
    });
  return { positions, columns: columns.map(withinGroups), observed };
}
