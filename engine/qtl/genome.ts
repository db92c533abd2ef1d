import { range } from '../numerics/lists.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { createCovariateBasis, NOTHING_LEFT, standardise, type CovariateBasis } from '../study/adjustment.ts';
import type { PreparedCohort } from '../study/cohort.ts';
import { sexChromosome, xAttributes } from '../study/markerMatrix.ts';
import { groupSamples, valuesAt } from '../study/selection.ts';
import type { Study } from '../study/study.ts';
import { counted } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { chromosomeDesign, type XGroup } from './chromosomeDesign.ts';

export interface Chromosome {
  name: string;
  /** Its positions' numbers in the genome. */
  start: number;
  end: number;
  /** The model without a QTL. On X it includes sex and cross direction. */
  covariates: CovariateBasis;
  /** `width` columns a position, orthonormal and free of the covariates; zero where one adds nothing. */
  columns: number;
  width: number;
  /** Each marker's genotype classes by sample, for the positions that are markers; -1 where untyped. */
  classes: Int8Array;
}

/** The positions that are scanned. All of it lives in shared memory. */
export interface Genome {
  unit: 'cM' | 'Mb' | 'markers';
  /** Whether there are positions between the markers. */
  inferred: boolean;
  chromosomes: Chromosome[];
  at: Float64Array;
  /** The study's marker at each position, or -1. */
  marker: Int32Array;
}

/** Numeric sex codes differ between programs, so there the males are known by having no heterozygous X. */
function xGroupsOf(study: Study, samples: number[], calls: Float64Array[]): XGroup[] | null {
  const attributes = xAttributes(study, samples);
  if (!attributes || attributes.length === 0) return null;
  const [sex] = attributes;
  return groupSamples(samples, [sex]).flatMap((sameSex): XGroup[] => {
    const label = sex.labels[samples[sameSex[0]]];
    const typed = calls.flatMap((marker) => sameSex.map((sample) => marker[sample])).filter(Number.isFinite);
    const male = label === 'M' || (label !== 'F' && typed.filter((call) => call === 1).length < 0.1 * typed.length);
    if (male) return [{ male, samples: sameSex }];
    return groupSamples(
      sameSex.map((i) => samples[i]),
      attributes,
    ).map((group) => ({ male, samples: group.map((i) => sameSex[i]) }));
  });
}

function commonestTwo(calls: Float64Array[]): number[] {
  const counts = [0, 0, 0];
  for (const marker of calls) for (const call of marker) if (call <= 2) counts[Math.round(call)]++;
  const rarest = counts.lastIndexOf(Math.min(...counts));
  const two = [0, 1, 2].filter((dosage) => dosage !== rarest);
  // In a backcross the homozygote comes first, whichever parent it is.
  return two[0] === 1 ? [2, 1] : two;
}

export function createGenome(
  workspace: Workspace,
  study: Study,
  prepared: Pick<PreparedCohort, 'samples' | 'interactions'>,
  autosomal: CovariateBasis,
): { genome: Genome; notes: string[] } {
  const { samples, interactions } = prepared;
  const { stride, sampleCount, everyone } = autosomal;
  const mapped = range(0, study.markers.length).filter((marker) => study.markers[marker].place);
  if (mapped.length === 0)
    throw new UserError({
      message: 'A genome scan needs a marker map.',
      remedy: 'Import a table of marker, chromosome and position.',
    });
  const unit =
    (['cM', 'Mb'] as const).find((name) => mapped.every((marker) => study.markers[marker].place![name] !== null)) ??
    'markers';
  const calls = new Map(mapped.map((marker) => [marker, valuesAt(study.calls(marker), samples)]));
  const whole = [...calls.values()].every((marker) =>
    marker.every((call) => Number.isNaN(call) || Number.isInteger(call)),
  );
  const inferred = unit === 'cM' && whole && study.cross !== 'other';
  const twoStates = commonestTwo([...calls.values()]);
  const notes = inferred
    ? []
    : ['Scanned at the markers only: positions between them need a cross, whole genotype calls and a map in cM.'];
  if (mapped.length < study.markers.length)
    notes.push(`Left out ${counted(study.markers.length - mapped.length, 'marker')} that the map does not list.`);

  const [at, markerAt]: number[][] = [[], []];
  const chromosomes: Chromosome[] = [];
  const product = new Float64Array(sampleCount);
  for (const [name, unsorted] of Map.groupBy(mapped, (marker) => study.markers[marker].place!.chromosome)) {
    const isX = name === sexChromosome(study);
    if (name === 'Y' || name === 'MT' || (isX && !xAttributes(study, samples))) {
      notes.push(
        `Left out chromosome ${name}${isX ? `: it needs every sample's sex${study.cross === 'f2' ? ' and cross direction (a column named pgm or cross_direction)' : ''}` : ''}.`,
      );
      continue;
    }
    const positionOf = (marker: number): number =>
      unit === 'markers' ? marker - unsorted[0] + 1 : study.markers[marker].place![unit]!;
    const members = unsorted.toSorted((a, b) => positionOf(a) - positionOf(b));
    const own = members.map((marker) => calls.get(marker)!);
    const xGroups = isX ? xGroupsOf(study, samples, own) : null;
    const design = chromosomeDesign({
      cross: study.cross,
      at: members.map(positionOf),
      calls: own,
      inferBetween: inferred,
      twoStates,
      isX,
      xGroups,
    });

    const others = range(1, autosomal.rank).map((k) => workspace.view(autosomal.basis + k * stride, sampleCount));
    const indicators = xGroups?.map((group) =>
      new Float64Array(sampleCount).map((_, sample) => Number(group.samples.includes(sample))),
    );
    const covariates = indicators
      ? createCovariateBasis(workspace, sampleCount, stride, [...others, ...indicators]).covariates
      : autosomal;
    const width = design.columns[0].length * (1 + interactions.length);
    const storage = workspace.permanent(design.positions.length * width * stride);
    const classes = shared(Int8Array, design.positions.length * sampleCount);
    design.positions.forEach(({ at: place, marker }, position) => {
      const first = position * width * stride;
      let count = 0;
      for (const column of design.columns[position]) {
        for (const factor of [null, ...interactions]) {
          for (let sample = 0; sample < sampleCount; sample++)
            product[sample] = factor ? column[sample] * factor[sample] : column[sample];
          const target = storage.at + first + count * stride;
          standardise(product, storage.values.subarray(first + count * stride, first + (count + 1) * stride));
          workspace.kernel.residual(target, target, everyone, covariates.basis, covariates.rank, stride, NOTHING_LEFT);
          if (count > 0)
            workspace.kernel.residual(target, target, everyone, storage.at + first, count, stride, NOTHING_LEFT);
          count++;
        }
      }
      if (marker >= 0) classes.set(design.observed[marker], position * sampleCount);
      at.push(place);
      markerAt.push(members[marker] ?? -1);
    });
    chromosomes.push({
      name,
      start: at.length - design.positions.length,
      end: at.length,
      covariates,
      columns: storage.at,
      width,
      classes,
    });
  }
  if (chromosomes.length === 0) throw new UserError(`No chromosome can be scanned. ${notes.join(' ')}`);
  const genome: Genome = {
    unit,
    inferred,
    chromosomes,
    at: shared(Float64Array, at.length),
    marker: shared(Int32Array, at.length),
  };
  genome.at.set(at);
  genome.marker.set(markerAt);
  return { genome, notes };
}

export function chromosomeAt({ chromosomes }: Genome, position: number): Chromosome {
  return chromosomes.find(({ end }) => position < end)!;
}

/** The first of the nearest positions on a chromosome, optionally among its markers. */
export function nearestPosition(genome: Genome, { start, end }: Chromosome, at: number, markersOnly = false): number {
  let nearest = -1;
  for (let position = start; position < end; position++) {
    if (markersOnly && genome.marker[position] < 0) continue;
    if (nearest < 0 || Math.abs(genome.at[position] - at) < Math.abs(genome.at[nearest] - at) - 1e-12)
      nearest = position;
  }
  return nearest;
}
