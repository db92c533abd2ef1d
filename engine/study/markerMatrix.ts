import { mean, range } from '../numerics/lists.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { counted } from '../words/numbers.ts';
import { NOTHING_LEFT, standardise, type CovariateBasis } from './adjustment.ts';
import { fillExpectedDosagesInPlace } from './expectedDosage.ts';
import { WalkRecorder } from './markerWalk.ts';
import { groupSamples, valuesAt } from './selection.ts';
import { DIRECTION_NAME, findAttribute, SEX_NAME, type Attribute, type Study } from './study.ts';

/** Markers ready for products: filled in, adjusted for the covariates, and of length 1. */
export interface MarkerMatrix {
  count: number;
  columns: number;
  /** A number for each chromosome, or -1 for a marker that is on no map. */
  chromosome: Int32Array;
  /** Where each chromosome starts, by that number, and then `count`. A marker on no map is a run of its own. */
  runStarts: Int32Array;
  /** 1 where the marker may count as a significant anchor. */
  eligible: Uint8Array;
  /** Where the quicker way through linked markers lies, if they have one. */
  walk: number | null;
}

/** What X genotypes depend on besides chance. Inbred and haploid lines carry one allele whatever their sex. */
const X_DEPENDS_ON = { f2: [SEX_NAME, DIRECTION_NAME], bc: [SEX_NAME], other: [SEX_NAME] };

/** Among Roman numerals, as in yeast, X is ten. */
export function sexChromosome({ markers }: Study): 'X' | null {
  return markers.some(({ place }) => place?.chromosome === 'IX' || place?.chromosome === 'XI') ? null : 'X';
}

/** The attributes to model X with, or null if some sample lacks one. */
export function xAttributes(study: Study, samples: number[]): Attribute[] | null {
  const needed = study.cross in X_DEPENDS_ON ? X_DEPENDS_ON[study.cross as keyof typeof X_DEPENDS_ON] : [];
  const found = needed.map((name) => findAttribute(study, name)).filter((attribute) => attribute !== undefined);
  const known = found.every(({ labels }) => samples.every((sample) => labels[sample] !== null));
  return known && found.length === needed.length ? found : null;
}

function centreWithinGroups(dosages: Float64Array, groups: number[][]): void {
  for (const group of groups) {
    const typed = group.map((sample) => dosages[sample]).filter((dosage) => !Number.isNaN(dosage));
    const centre = mean(typed);
    for (const sample of group) dosages[sample] -= centre;
  }
}

export function createMarkerMatrix(
  workspace: Workspace,
  study: Study,
  samples: number[],
  { stride, everyone, basis, rank }: CovariateBasis,
): { markers: MarkerMatrix; notes: string[] } {
  const count = study.markers.length;
  const storage = workspace.permanent(count * stride);
  const markers = {
    count,
    columns: storage.at,
    chromosome: shared(Int32Array, count),
    eligible: shared(Uint8Array, count),
  };
  const recorder = new WalkRecorder(count, samples.length);
  const forX = xAttributes(study, samples);
  const sexLinkedLeftOut = { X: 0, other: 0 };

  // An unmapped marker stands alone: it has no neighbours to be filled in from.
  const chromosomes = Map.groupBy(range(0, count), (marker) => study.markers[marker].place?.chromosome ?? marker);
  const runStarts = shared(Int32Array, chromosomes.size + 1).fill(count);
  const x = sexChromosome(study);
  [...chromosomes].forEach(([name, members], number) => {
    runStarts[number] = members[0];
    const dosages = members.map((marker) => valuesAt(study.dosages(marker), samples));
    if (name === x && forX) {
      const groups = groupSamples(samples, forX);
      for (const column of dosages) centreWithinGroups(column, groups);
    }
    fillExpectedDosagesInPlace(dosages);
    // Y and mitochondria pass down whole from one parent, so they mark sex or family and are not randomised.
    const leftOut = (name === x && !forX) || name === 'Y' || name === 'MT';
    if (leftOut) sexLinkedLeftOut[name === 'X' ? 'X' : 'other'] += members.length;
    members.forEach((marker, i) => {
      const at = storage.at + marker * stride;
      const column = storage.values.subarray(marker * stride, (marker + 1) * stride);
      standardise(dosages[i], column);
      const varies = workspace.kernel.residual(at, at, everyone, basis, rank, stride, NOTHING_LEFT) > 0;
      recorder.add(dosages[i], column);
      markers.chromosome[marker] = typeof name === 'string' ? number : -1;
      markers.eligible[marker] = Number(varies && !leftOut);
    });
  });

  const notes: string[] = [];
  if (sexLinkedLeftOut.X > 0) {
    const needs = study.cross === 'f2' ? 'sex and cross direction (a column named pgm or cross_direction)' : 'sex';
    notes.push(
      `The ${counted(sexLinkedLeftOut.X, 'marker')} on X cannot count as significant anchors: that needs every sample's ${needs}.`,
    );
  }
  if (sexLinkedLeftOut.other > 0) {
    notes.push(
      `The ${counted(sexLinkedLeftOut.other, 'marker')} on Y or mitochondrial DNA cannot count as significant anchors.`,
    );
  }
  return { markers: { ...markers, runStarts, walk: recorder.store(workspace) }, notes };
}

/** Without a map, markers correlated beyond this count as one locus. */
const LINKED_CORRELATION = 0.5;

export function markerCorrelation(
  workspace: Workspace,
  markers: MarkerMatrix,
  stride: number,
  a: number,
  b: number,
): number {
  return workspace.kernel.dot(markers.columns + a * stride, markers.columns + b * stride, stride);
}

export function shareLocus(workspace: Workspace, markers: MarkerMatrix, stride: number, a: number, b: number): boolean {
  const { chromosome } = markers;
  if (chromosome[a] >= 0 && chromosome[b] >= 0) return chromosome[a] === chromosome[b];
  return Math.abs(markerCorrelation(workspace, markers, stride, a, b)) > LINKED_CORRELATION;
}
