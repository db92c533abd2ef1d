// How long one edge takes to look into, on the whole project, from the call to its answer.
import { range } from '../../engine/numerics/lists.ts';
import { Workbench } from '../../main/workbench.ts';
import { workerFile } from '../support/files.ts';
import { median, printRow } from './report.ts';

const EDGES = 30;

export async function benchEdge(project) {
  const workbench = new Workbench({ workerFile });
  const { id } = (await workbench.openProject(project)).analyses.at(-1);
  const { storedPairs } = workbench.results.result(id).summary;
  const markers = (await workbench.data.dataPage({ of: 'markers', search: '', start: 0, count: 1000 })).rows.map(
    ({ cells }) => cells[0],
  );
  const { rows } = await workbench.results.pairPage(id, {
    filter: { verdicts: ['supported', 'suggestive'], minOca: 0.3 },
    sort: null,
    start: 0,
    count: 1,
  });
  const pairs = [rows[0].pair, ...range(1, EDGES).map((i) => Math.floor((i * storedPairs) / EDGES))];
  const sources = [];

  printRow(`One edge, over ${EDGES} edges (ms)`, 'median', 'slowest');
  for (const [name, call] of Object.entries<(pair: number, i: number) => Promise<unknown>>({
    Evidence: async (pair) => sources.push((await workbench.results.evidence(id, pair)).names.source),
    'Rescore after an anchor edit': (pair, i) =>
      workbench.results.evidence(id, pair, {
        anchors: [i, 500 + i].map((marker) => ({ trait: sources[i], marker: markers[marker] })),
      }),
    'LOD curves': (pair) => workbench.results.lodCurves(id, pair),
    'Robustness over K': (pair) => workbench.results.robustness(id, pair),
    'Bootstrap, one out, and error': (pair) => workbench.results.stability(id, pair),
    '1,000 permutations': (pair) => workbench.results.permutation(id, pair, 1000),
  })) {
    const times = [];
    for (const [i, pair] of pairs.entries()) {
      const started = performance.now();
      await call(pair, i);
      times.push(performance.now() - started);
    }
    printRow(name, median(times).toFixed(1), Math.max(...times).toFixed(1));
  }
  await workbench.shutDown();
}
