// The genotypes that traits are simulated on.
import { range, spreadSample } from '../numerics/lists.ts';
import type { Random } from '../numerics/random.ts';
import { fillExpectedDosagesInPlace } from '../study/expectedDosage.ts';
import { sexChromosome } from '../study/markerMatrix.ts';
import { valuesAt } from '../study/selection.ts';
import type { Study } from '../study/study.ts';
import type { Design } from '../words/simulation.ts';
import { UserError } from '../words/userError.ts';
import { evenlySpaced, simulateMarkers, type SimulatedCrossType } from './cross.ts';
import { genotypesOf, type Genotypes } from './simulated.ts';

/** 1,140 markers. */
const MOUSE = { chromosomeLengthsCm: Array<number>(19).fill(74), spacingCm: 1.25 };
const CMST = { chromosomeLengthsCm: [100, 100, 100], spacingCm: 1 };
/** More than this adds time to a simulation, and in a cross no information. */
const MOST_MARKERS = 3000;
const FEWEST = { samples: 20, markers: 20 };

/** A mouse's autosomes; or for CMST's designs the paper's three chromosomes, with markers at random for A to E. */
export function simulateGenotypes(
  random: Random,
  design: Design,
  cross: SimulatedCrossType,
  samples: number,
): Genotypes {
  const even = evenlySpaced(design === 'models' || design === 'hotspots' ? CMST : MOUSE);
  const scattered = (positions: number[]): number[] =>
    positions.map(() => random.between(0, 100)).sort((a, b) => a - b);
  return genotypesOf(cross, simulateMarkers(random, samples, cross, design === 'models' ? even.map(scattered) : even));
}

/**
 * A project's autosomes, for some of its animals. For more animals than it has, each new one takes each chromosome from
 * a real one at random, which keeps the linkage and does not multiply chance likenesses between chromosomes.
 */
export function borrowGenotypes(random: Random, study: Study, samples: number): Genotypes {
  const animals = range(0, study.samples.length).filter((i) => study.genotyped[i] && study.excluded[i] === null);
  const sexLinked = [sexChromosome(study), 'Y', 'MT'];
  const autosomal = range(0, study.markers.length).filter(
    (i) => !sexLinked.includes(study.markers[i].place?.chromosome ?? ''),
  );
  const chromosomes = Map.groupBy(spreadSample(autosomal, MOST_MARKERS), (i) => study.markers[i].place?.chromosome);
  const chosen = random.shuffleInPlace(range(0, animals.length)).slice(0, samples);
  const markers = [...chromosomes.values()].flatMap((members) => {
    const dosages = members.map((marker) => valuesAt(study.dosages(marker), animals));
    fillExpectedDosagesInPlace(dosages);
    const from = samples > animals.length ? range(0, samples).map(() => random.below(animals.length)) : chosen;
    return members.map((marker, i) => ({ ...study.markers[marker], dosages: valuesAt(dosages[i], from) }));
  });
  const varying = markers.filter(
    ({ dosages }) => dosages.every(Number.isFinite) && dosages.some((value) => value !== dosages[0]),
  );
  if (animals.length < FEWEST.samples || varying.length < FEWEST.markers)
    throw new UserError({
      message: `To lend its genotypes, a project needs ${FEWEST.samples} genotyped samples and ${FEWEST.markers} autosomal markers that vary.`,
      remedy: 'Use simulated genotypes.',
    });
  return { cross: study.cross, markers: varying };
}
