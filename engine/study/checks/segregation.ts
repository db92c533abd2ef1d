// Markers, and samples, that do not segregate as the cross should.
import { range, spreadSample, sum } from '../../numerics/lists.ts';
import type { CheckResult, Finding } from '../../words/checks.ts';
import { counted, describePlace, formatP } from '../../words/numbers.ts';
import type { Study } from '../study.ts';
import { countsAt, segregation, type GenotypeTallies } from './tallies.ts';

/** With fewer, an ordinary animal can inherit one parent's chromosomes throughout. */
const FEWEST_CHROMOSOMES = { f2: 6, other: 12 };

/** Parents and F1s are often genotyped as controls, and left in the file. */
function findParents(study: Study, { bySample, autosomal }: GenotypeTallies): Finding[] {
  const chromosomes = new Set([...autosomal].map((marker) => study.markers[marker].place?.chromosome)).size;
  if (study.cross === 'other' || chromosomes < FEWEST_CHROMOSOMES[study.cross === 'f2' ? 'f2' : 'other']) return [];
  return study.samples.flatMap((name, sample) => {
    const counts = countsAt(bySample, sample);
    const uniform = sum(counts) > autosomal.size / 2 && Math.max(...counts) > 0.98 * sum(counts);
    const like = counts[1] > sum(counts) / 2 ? 'an F1' : 'a parent strain';
    return uniform
      ? [{ of: 'sample' as const, name, text: `It has one genotype at nearly every marker, as ${like} would.` }]
      : [];
  });
}

export function checkSegregation(study: Study, tallies: GenotypeTallies): CheckResult {
  const tested = range(0, study.markers.length).flatMap((marker) => {
    const test = segregation(study, tallies, marker);
    return test ? [{ marker, ...test }] : [];
  });
  if (tested.length === 0)
    return { findings: [], plots: [], notes: ['This needs the autosomal genotypes of a cross.'] };
  const limit = Math.log10(0.05 / tested.length);
  const distorted = tested.filter(({ log10P }) => log10P < limit).sort((a, b) => a.log10P - b.log10P);
  const findings = distorted.map(({ marker, expected, log10P }): Finding => {
    const { name, place } = study.markers[marker];
    const [seen, due] = [countsAt(tallies.byMarker, marker), expected.map(Math.round)].map((counts) =>
      counts.join(' : '),
    );
    return {
      of: 'marker',
      name,
      text: `${seen} where ${due} is expected (${[describePlace(place), `p = ${formatP(log10P)}`].filter(Boolean).join('; ')}).`,
    };
  });
  const points = [...new Set([...spreadSample(tested, 2000), ...distorted.slice(0, 500)])].map(
    ({ marker, log10P }) => ({
      name: study.markers[marker].name,
      x: marker + 1,
      y: -log10P,
      flagged: log10P < limit,
    }),
  );
  return {
    findings: [...findParents(study, tallies), ...findings],
    notes: [`${counted(tested.length, 'marker')} tested.`],
    plots: [{ title: 'Markers', x: 'Marker, in genome order', y: '−log10 p', points, line: -limit }],
  };
}
