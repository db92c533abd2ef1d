import { batchesOf, gatherRows, simulateOnce } from '../../engine/simulation/study.ts';
import { RATES } from '../../engine/words/simulation.ts';
import { resolveSimulation } from '../../main/simulation/request.ts';
import { simulateBatch } from '../../main/simulation/tasks.ts';

/** A study's rows, run on this thread, with a way to find one and its rates. */
export function runStudy(request) {
  const settings = resolveSimulation(request);
  return findIn(gatherRows(batchesOf(settings).map((batch) => simulateBatch({ settings, batch }))));
}

export function findIn(rows) {
  return (scenario, method, samples = rows[0].samples) => {
    const row = rows.find((own) => own.scenario === scenario && own.method === method && own.samples === samples);
    return {
      ...row,
      power: RATES.power.of(row),
      missCalling: RATES.miss_calling.of(row),
      precision: RATES.precision.of(row),
    };
  };
}

/** One simulated network as tables of text, with its truth by name. */
export function networkTables(request, lose = () => false) {
  const { genotypes, traits } = simulateOnce(resolveSimulation({ design: 'network', ...request }));
  const { markers } = genotypes;
  const table = (names, columns, cell) => [
    ['id', ...names],
    ...Array.from(columns[0], (_, i) => [`m${i}`, ...columns.map((values) => cell(values[i]))]),
  ];
  const upstream = new Map(traits.map(({ name, upstream }) => [name, upstream.map((trait) => traits[trait].name)]));
  return {
    isTrue: ({ source, target }) => upstream.get(target).includes(source),
    tables: {
      genotypes: table(
        markers.map(({ name }) => name),
        markers.map(({ dosages }) => dosages),
        String,
      ),
      map: [['marker', 'chr', 'cM'], ...markers.map(({ name, place }) => [name, place.chromosome, String(place.cM)])],
      traits: table(
        traits.map(({ name }) => name),
        traits.map(({ values }) => values),
        (value) => (lose() ? '' : value.toFixed(4)),
      ),
    },
  };
}
