// npm run fit. Writes the weights behind confidence, from seeded simulations alone.
import { writeFileSync } from 'node:fs';
import { range } from '../../engine/numerics/lists.ts';
import { formatCount } from '../../engine/words/numbers.ts';
import { fitWeights } from './curves.ts';
import { examplesFrom } from './examples.ts';

const NETWORKS = 500;

const examples = range(0, NETWORKS).flatMap(examplesFrom);
const linked = examples.filter(({ source }) => source >= 0).length;
console.log(
  `${NETWORKS} networks gave ${formatCount(examples.length)} pairs, of which ${formatCount(linked)} are linked.`,
);
writeFileSync(new URL('../../engine/confidence/weights.json', import.meta.url), JSON.stringify(fitWeights(examples)));
