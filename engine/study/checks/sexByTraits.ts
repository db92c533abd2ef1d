// Recorded sex against the traits that tell the sexes apart, which are Xist and the genes of Y where those were measured.
import { mean, median } from '../../numerics/lists.ts';
import type { CheckResult } from '../../words/checks.ts';
import { counted, listed } from '../../words/numbers.ts';
import { valuesAt } from '../selection.ts';
import type { Attribute, Study, TraitSet } from '../study.ts';
import { robustSpread, samplesOf, setTitle } from './panels.ts';

const FEWEST_OF_A_SEX = 4;
const MOST_TELLING = 30;
/** In standard deviations between the sexes' scores. At 6, a sound sample crosses the middle about once in 700. */
const LEAST_SEPARATION = 6;
const Y_GENE = /^(ddx3y|eif2s3y|kdm5d|uty|rps4y1|eif1ay|usp9y)$/i;

/** Each sample's place between the sexes, 0 being the first group's and 1 the second's; and the traits that gave it. */
interface SexScores {
  scores: Float64Array;
  traits: number[];
}

function tStatistic(values: Float64Array, groups: number[][]): number {
  const [a, b] = groups.map((members) => {
    let [n, sum, squares] = [0, 0, 0];
    for (const sample of members) {
      if (Number.isNaN(values[sample])) continue;
      n++;
      sum += values[sample];
      squares += values[sample] ** 2;
    }
    return { n, centre: sum / n, spread: squares - sum ** 2 / n };
  });
  return (
    Math.abs(a.centre - b.centre) /
    Math.sqrt((Math.max(0, a.spread + b.spread) / (a.n + b.n - 2)) * (1 / a.n + 1 / b.n))
  );
}

function betweenSexes(study: Study, { traits }: TraitSet, groups: number[][]): SexScores | undefined {
  const telling = traits
    .map((trait) => ({ trait, t: tStatistic(study.traitValues(trait), groups) }))
    .filter(({ t }) => t > 6)
    .sort((a, b) => b.t - a.t)
    .slice(0, MOST_TELLING)
    .map(({ trait }) => {
      const values = study.traitValues(trait);
      const [a, b] = groups.map((members) => robustSpread(valuesAt(values, members)));
      const gap = b.centre - a.centre;
      return {
        trait,
        places: values.map((value) => (value - a.centre) / gap),
        weight: Math.min(400, (2 * gap ** 2) / (a.sd ** 2 + b.sd ** 2)),
      };
    })
    .filter(({ weight }) => weight > 1);
  const scores = Float64Array.from(study.samples, (_, sample) => {
    const present = telling.filter(({ places }) => !Number.isNaN(places[sample]));
    const weighted = present.map(({ places, weight }) => weight * Math.max(-0.5, Math.min(1.5, places[sample])));
    return present.length > telling.length / 2 ? mean(weighted) / mean(present.map(({ weight }) => weight)) : NaN;
  });
  const [a, b] = groups.map((members) => robustSpread(valuesAt(scores, members)));
  const separated = b.centre - a.centre > (LEAST_SEPARATION * (a.sd + b.sd)) / 2;
  return separated ? { scores, traits: telling.map(({ trait }) => trait) } : undefined;
}

/** With one sex only, there is nothing to learn from, but the other would stand far out in Xist and the genes of Y. */
function awayFromOneSex(study: Study, { traits }: TraitSet, members: number[], label: string): SexScores | undefined {
  const towardMale = (trait: number): number => {
    const names = [study.traits[trait], ...study.genes[trait].aliases];
    return Number(names.some((name) => Y_GENE.test(name))) - Number(names.some((name) => /^xist$/i.test(name)));
  };
  const telling = label === 'F' || label === 'M' ? traits.filter(towardMale) : [];
  const departures = telling.map((trait) => {
    const values = study.traitValues(trait);
    const { centre, sd } = robustSpread(valuesAt(values, members));
    // Silent genes tie at zero, and a doubling or two from there is noise.
    const unit = Math.max(sd, study.isExpressed(trait) === null ? 0 : 0.4) * 2 * LEAST_SEPARATION;
    return values.map((value) => ((label === 'F' ? 1 : -1) * towardMale(trait) * (value - centre)) / unit);
  });
  const scores = Float64Array.from(study.samples, (_, sample) =>
    median(departures.map((own) => own[sample]).filter(Number.isFinite)),
  );
  return scores.some(Number.isFinite) ? { scores, traits: telling } : undefined;
}

export function checkSexByTraits(study: Study, set: TraitSet, sex: Attribute): CheckResult {
  const title = setTitle(set);
  const known = samplesOf(study, set).filter((sample) => sex.labels[sample] !== null);
  const bySize = [...Map.groupBy(known, (sample) => sex.labels[sample]!)].sort(([, a], [, b]) => b.length - a.length);
  const groups = bySize
    .filter(([, members]) => members.length >= FEWEST_OF_A_SEX)
    .slice(0, 2)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const found =
    groups.length === 2
      ? betweenSexes(
          study,
          set,
          groups.map(([, members]) => members),
        )
      : groups.length === 1 && awayFromOneSex(study, set, groups[0][1], groups[0][0]);
  if (!found) return { findings: [], plots: [], notes: [`${title}: these traits cannot tell the sexes apart here.`] };

  const word = (label: string): string => (label === 'F' ? 'female' : label === 'M' ? 'male' : `sex ${label}`);
  const points = groups.flatMap(([group, members], side) =>
    members
      .filter((sample) => !Number.isNaN(found.scores[sample]))
      .map((sample) => {
        const y = found.scores[sample];
        return { name: study.samples[sample], x: sample + 1, y, group, flagged: side === 0 ? y > 0.5 : y < 0.5 };
      }),
  );
  const names = found.traits.map((trait) => study.traits[trait]);
  const [first, second = first === 'F' ? 'M' : 'F'] = groups.map(([label]) => label);
  return {
    findings: points
      .filter(({ flagged }) => flagged)
      .map(({ name, group }) => ({
        of: 'sample',
        name,
        text: `Recorded as ${word(group)}, but its traits in ${title} are those of the other sex.`,
      })),
    notes: [`${title}: ${counted(points.length, 'sample')}, by ${listed(names, 4)}.`],
    plots: [
      {
        title,
        x: 'Sample, in the order imported',
        y: `From ${word(first)} (0) to ${word(second)} (1)`,
        points,
        line: 0.5,
      },
    ],
  };
}
