// Samples and markers that lack much more than the rest. Some designs leave most genotypes out, so the bar is relative.
import { median, range, spreadSample, sum } from '../../numerics/lists.ts';
import type { CheckResult, Finding } from '../../words/checks.ts';
import { formatCount, formatPercent } from '../../words/numbers.ts';
import type { Study, TraitSet } from '../study.ts';
import { samplesOf, setTitle } from './panels.ts';
import { countsAt, tallyTraits, type GenotypeTallies } from './tallies.ts';

const MORE_THAN_USUAL = 0.2;
/** So many that lack as much are a design, such as selective genotyping, and no accident. */
const DESIGN = 0.85;
/** Fewer traits are separate measurements, and it says nothing of an animal that some were not made. */
const ONE_ASSAY = 100;
const ORDER = { sample: 'Sample, in the order imported', marker: 'Marker, in genome order' };

function lacking(
  of: Finding['of'],
  title: string,
  what: string,
  items: { name: string; index: number; share: number }[],
): CheckResult {
  const shares = items.map(({ share }) => share).sort((a, b) => a - b);
  const limit = shares[Math.floor(DESIGN * (shares.length - 1))] + MORE_THAN_USUAL;
  const flagged = items.filter(({ share }) => share > limit).sort((a, b) => b.share - a.share);
  const points = [...new Set([...spreadSample(items, 2000), ...flagged.slice(0, 500)])].map(
    ({ name, index, share }) => ({
      name,
      x: index + 1,
      y: 100 * share,
      flagged: share > limit,
    }),
  );
  return {
    findings: flagged.map(({ name, share }) => ({
      of,
      name,
      text: `It lacks ${formatPercent(share)} of its ${what}.`,
    })),
    notes: [],
    plots:
      items.length > 0 ? [{ title, x: ORDER[of], y: 'Missing (%)', points, line: Math.min(100, 100 * limit) }] : [],
  };
}

export function checkMissingGenotypes(study: Study, { typed, byMarker, partlyKnown }: GenotypeTallies): CheckResult[] {
  const { samples, markers, genotyped } = study;
  const animals = range(0, samples.length).filter((sample) => genotyped[sample]);
  const bySample = animals.map((index) => ({ name: samples[index], index, share: 1 - typed[index] / markers.length }));
  const ofMarkers = markers.map(({ name }, index) => ({
    name,
    index,
    share: 1 - (sum(countsAt(byMarker, index)) + partlyKnown[index]) / animals.length,
  }));
  return [
    lacking('sample', 'Genotypes, by sample', 'genotypes', bySample),
    lacking('marker', 'Genotypes, by marker', 'genotypes', ofMarkers),
  ];
}

export function checkMissingTraits(study: Study, set: TraitSet): CheckResult[] {
  if (set.traits.length < ONE_ASSAY && !set.scaling) return [];
  const [title, samples, measured] = [setTitle(set), samplesOf(study, set), tallyTraits(study, set.traits)];
  if (!set.scaling) {
    const items = samples.map((index) => ({
      name: study.samples[index],
      index,
      share: 1 - measured[index] / set.traits.length,
    }));
    return [lacking('sample', title, `traits in ${title}`, items)];
  }
  const sizes = set.scaling().librarySizes.map((size) => size || 0);
  const limit = median(samples.map((sample) => sizes[sample])) / 10;
  const points = samples.map((sample) => ({
    name: study.samples[sample],
    x: sample + 1,
    y: sizes[sample] / 1e6,
    flagged: sizes[sample] < limit,
  }));
  const findings = points
    .filter(({ flagged }) => flagged)
    .map(({ name, y }): Finding => {
      const [own, usual] = [1e6 * y, 10 * limit].map((reads) => formatCount(Math.round(reads)));
      return { of: 'sample', name, text: `Its library in ${title} has about ${own} reads, where ${usual} is usual.` };
    });
  return [{ findings, notes: [], plots: [{ title, x: ORDER.sample, y: 'Million reads', points, line: limit / 1e6 }] }];
}
