// One sample, marker or trait, with its distributions.
import { histogram } from '../../engine/numerics/histogram.ts';
import { countsAt, segregation } from '../../engine/study/checks/tallies.ts';
import { NameIndex } from '../../engine/study/names.ts';
import type { Study } from '../../engine/study/study.ts';
import type { DataDetail, DataList, Distribution } from '../../preload/contract.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';
import { cellText, COLUMNS, talliesOf } from './columns.ts';
import { namesOf } from './names.ts';

const BINS = 24;

const DISTRIBUTIONS: Record<DataList, (study: Study, index: number) => Distribution[]> = {
  samples: (study, sample) =>
    COLUMNS.samples(study).flatMap(({ title, value, format }) => {
      const scale = format?.(1) === '100%' ? 100 : 1;
      const values = Float64Array.from(format ? study.samples : [], (_, i) => scale * Number(value(i)));
      const bins = histogram(values, BINS);
      const axis = scale === 100 ? `${title} (%)` : title;
      return bins.length > 1 && values[sample] >= 0
        ? [{ title: `${title}, among all samples`, axis, bins, mark: values[sample] }]
        : [];
    }),
  markers(study, marker) {
    const tallies = talliesOf(study);
    const expected = segregation(study, tallies, marker)?.expected;
    const bins = countsAt(tallies.byMarker, marker).map((count, dosage) => ({
      label: ['AA', 'AB', 'BB'][dosage],
      count,
      expected: expected?.[dosage],
    }));
    return [{ title: expected ? 'Genotypes, with a line at the expected counts' : 'Genotypes', axis: '', bins }];
  },
  traits(study, trait) {
    const raw = { title: 'As imported', axis: study.traits[trait], bins: histogram(study.rawValues(trait), BINS) };
    if (study.isExpressed(trait) === null) return [raw];
    const scaled = {
      title: 'Scaled by library size',
      axis: 'log2 counts per million',
      bins: histogram(study.traitValues(trait), BINS),
    };
    return [{ ...raw, axis: 'Reads' }, scaled];
  },
};

export function readDataDetail({ of, name, ...open }: OpenData & { of: DataList; name: string }): DataDetail {
  const study = studyOf(open);
  const { names } = namesOf(study, of);
  const [index] = new NameIndex(names).findAll([name], of.slice(0, -1));
  const facts = COLUMNS[of](study).map((column): [string, string] => [column.title, cellText(column, index)]);
  return {
    name: names[index],
    facts: facts.filter(([, text]) => text),
    distributions: DISTRIBUTIONS[of](study, index),
  };
}
