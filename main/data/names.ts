// Finding the project's samples, markers and traits by name.
import { NameIndex, searchNames, traitIndex } from '../../engine/study/names.ts';
import type { Study } from '../../engine/study/study.ts';
import { describePlace, listed } from '../../engine/words/numbers.ts';
import type { DataList } from '../../preload/contract.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';

export function namesOf(study: Study, of: DataList): { names: string[]; aliases?: string[][] } {
  if (of === 'traits') return { names: study.traits, aliases: study.genes.map(({ aliases }) => aliases) };
  return { names: of === 'samples' ? study.samples : study.markers.map(({ name }) => name) };
}

/** Everything that each name could mean, in the project's spelling. */
export function matchNames({
  of,
  names,
  ...open
}: OpenData & { of: 'traits' | 'markers'; names: string[] }): string[][] {
  const { names: known, aliases } = namesOf(studyOf(open), of);
  const index = new NameIndex(known, aliases);
  return names.map((name) => index.matches(name).map((match) => known[match]));
}

/** In the project's spelling. Any that is unknown or ambiguous is refused. */
export function findTraits({ names, ...open }: OpenData & { names: string[] }): string[] {
  const study = studyOf(open);
  return traitIndex(study)
    .findAll(names, 'trait')
    .map((trait) => study.traits[trait]);
}

const MOST_SUGGESTED = 200;

export function suggestNames({
  of,
  text,
  ...open
}: OpenData & { of: 'traits' | 'markers'; text: string }): { name: string; detail: string }[] {
  const study = studyOf(open);
  const { names, aliases } = namesOf(study, of);
  return searchNames(names, aliases, text)
    .slice(0, MOST_SUGGESTED)
    .map((index) => ({
      name: names[index],
      detail: aliases ? listed(aliases[index], 3) : describePlace(study.markers[index].place),
    }));
}
