// Recorded sex against the X chromosome.
import { mean, median, range, spreadSample } from '../../numerics/lists.ts';
import type { CheckResult, Finding } from '../../words/checks.ts';
import { counted } from '../../words/numbers.ts';
import { sexChromosome } from '../markerMatrix.ts';
import { DIRECTION_NAME, distinctLabels, findAttribute, type Attribute, type Study } from '../study.ts';

interface XCalls {
  sample: number;
  /** How many calls have each dosage. */
  counts: number[];
  typed: number;
}

/** More than a stray genotyping error or two. */
function has({ counts, typed }: XCalls, dosage: number): boolean {
  return counts[dosage] >= 2 && counts[dosage] > 0.1 * typed;
}

function share(animals: XCalls[], test: (animal: XCalls) => boolean): number {
  return animals.filter(test).length / Math.max(1, animals.length);
}

/** A rule that this many of one sex break describes the file's coding, not mislabelled animals. */
const MOST_WRONG = 0.25;

function looksMale(study: Study, females: XCalls[]): XCalls[] {
  const heterozygosity = ({ counts, typed }: XCalls): number => counts[1] / typed;
  if (study.cross === 'other') {
    const usual = median(females.map(heterozygosity));
    return females.filter((female) => female.typed * usual > 20 && heterozygosity(female) < usual / 10);
  }
  // Her father gave her one parent's X whole, so she is never homozygous for the other's.
  const direction = findAttribute(study, DIRECTION_NAME);
  return [...Map.groupBy(females, ({ sample }) => direction?.labels[sample]).values()].flatMap((sisters) => {
    const both = (female: XCalls): boolean => has(female, 0) && has(female, 2);
    if (share(sisters, both) > MOST_WRONG) return [];
    const impossible = [0, 2].filter((dosage) => share(sisters, (female) => has(female, dosage)) < 0.05);
    return sisters.filter(
      (female) => !has(female, 1) && (both(female) || impossible.some((dosage) => has(female, dosage))),
    );
  });
}

export function checkSexByGenotypes(study: Study, sex: Attribute): CheckResult {
  const x = sexChromosome(study);
  const onX = range(0, study.markers.length).filter((marker) => x && study.markers[marker].place?.chromosome === x);
  const calls = spreadSample(onX, 2000).map(study.dosages);
  const animals = range(0, study.samples.length)
    .map((sample): XCalls => {
      const counts = [0, 0, 0];
      for (const marker of calls) if (marker[sample] >= 0) counts[Math.round(marker[sample])]++;
      return { sample, counts, typed: counts[0] + counts[1] + counts[2] };
    })
    .filter(({ sample, typed }) => typed >= 2 && sex.labels[sample] !== null);
  if (!animals.some((animal) => has(animal, 1)))
    return { findings: [], plots: [], notes: ['The genotypes cannot show sex: that needs heterozygous markers on X.'] };

  const labelled = (label: string | undefined): XCalls[] =>
    animals.filter(({ sample }) => sex.labels[sample] === label);
  const twoXs = (label: string | undefined): number => share(labelled(label), (animal) => has(animal, 1));
  // Numeric codes differ between programs, so there the males are the group with fewer heterozygotes.
  const labels = distinctLabels(sex.labels);
  const coded = labels
    .sort((a, b) => labelled(b).length - labelled(a).length)
    .slice(0, 2)
    .sort((a, b) => twoXs(a) - twoXs(b));
  const [male, female] = labels.includes('M') || labels.includes('F') ? ['M', 'F'] : coded.length === 2 ? coded : [];
  const findings: Finding[] = [];
  const flag = (some: XCalls[], text: (animal: XCalls) => string): void =>
    void findings.push(
      ...some.map((animal) => ({ of: 'sample' as const, name: study.samples[animal.sample], text: text(animal) })),
    );
  const notes = [`Genotypes: ${counted(animals.length, 'sample')}, by ${counted(calls.length, 'marker')} on X.`];
  const reversed = twoXs(male) > 0.5 && twoXs(female) < MOST_WRONG && labelled(female).length > 0;
  if (reversed) notes.push('The sexes look exchanged throughout: it is the males that have two X chromosomes.');
  if (twoXs(male) > MOST_WRONG && !reversed)
    notes.push('Males are written as heterozygous on X here, so they cannot be checked by it.');
  else {
    flag(
      labelled(male).filter((animal) => has(animal, 1)),
      ({ counts, typed }) => `Recorded as male, but heterozygous at ${counts[1]} of ${counted(typed, 'marker')} on X.`,
    );
  }
  flag(looksMale(study, labelled(female)), () => 'Recorded as female, but only a male can have its genotypes on X.');

  const flagged = new Set(findings.map(({ name }) => name));
  const points = animals.map(({ sample, counts, typed }) => ({
    name: study.samples[sample],
    x: (100 * counts[1]) / typed,
    y: mean(calls.map((marker) => marker[sample]).filter(Number.isFinite)),
    group: sex.labels[sample],
    flagged: flagged.has(study.samples[sample]),
  }));
  return {
    findings,
    notes,
    plots: [{ title: 'X genotypes', x: 'Heterozygous on X (%)', y: 'Mean dosage on X', points }],
  };
}
