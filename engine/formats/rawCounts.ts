// Recognises raw RNA-seq counts. `study/countScaling.ts` scales them.
import { median, range, spreadSample } from '../numerics/lists.ts';
import type { TraitTable } from '../study/tables.ts';
import { formatCount } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';

/** With fewer genes, library sizes cannot be told from the genes' own changes. */
const FEWEST_GENES = 20;
/** Fewer whole-numbered traits than this could as well be cell counts or scores. */
const SURELY_GENES = 100;

function librarySizes({ samples, values }: TraitTable): Float64Array {
  const totals = new Float64Array(samples.length);
  for (let start = 0; start < values.length; start += samples.length)
    for (let sample = 0; sample < totals.length; sample++) totals[sample] += values[start + sample] || 0;
  return totals;
}

/** The share of whole numbers among values above 0, or 0 if any is negative or all are small. */
function wholeShare({ names, samples, values }: TraitTable): number {
  let [positive, whole, highest] = [0, 0, 0];
  for (const trait of spreadSample(range(0, names.length), 2000)) {
    for (const value of values.subarray(trait * samples.length, (trait + 1) * samples.length)) {
      if (value < 0) return 0;
      if (!(value > 0)) continue;
      positive++;
      whole += Number(Number.isInteger(value));
      highest = Math.max(highest, value);
    }
  }
  return highest > 30 ? whole / positive : 0;
}

/** Marks a table of counts as such. `said` is the user's word on it. */
export function markCounts(table: TraitTable, said: boolean | undefined, problems: Problem[]): TraitTable {
  const { file, names, samples } = table;
  if (said === false || (!said && names.length < FEWEST_GENES)) return table;
  // RSEM and Salmon share out ambiguous reads, so some of their counts are fractions.
  if (!said && wholeShare(table) < (names.length < 1000 ? 1 : 0.5)) return table;
  const totals = librarySizes(table).filter((total) => total > 0);
  const [least, most] = [totals.reduce((a, b) => Math.min(a, b), Infinity), totals.reduce((a, b) => Math.max(a, b), 0)];
  let negative = table.values.length - 1;
  while (negative >= 0 && !(table.values[negative] < 0)) negative--;
  if (negative >= 0 || totals.length === 0) {
    const where = `"${names[Math.floor(negative / samples.length)]}" of sample "${samples[negative % samples.length]}"`;
    const message = `${negative >= 0 ? `${where} is negative` : 'Every value is 0'}, so these cannot be read counts.`;
    problems.push({ file, message, remedy: 'Correct it, or say that they are not counts (--counts no).' });
    return table;
  }
  if (!said && names.length < SURELY_GENES && !/count/i.test(file)) {
    // Where the totals hardly differ, scaling would change nothing.
    if (most < 1.5 * least) return table;
    problems.push({
      file,
      message: `These ${names.length} traits are whole numbers with unequal totals, so they may be raw RNA-seq counts.`,
      remedy: 'Say whether they are, to be scaled by library size (--counts yes, or no).',
    });
    return table;
  }
  const sizes = [least, most, median(totals)].map((total) => formatCount(Math.round(total)));
  const note = `Raw read counts, ${sizes[0]} to ${sizes[1]} a sample (median ${sizes[2]}). Analyses use log2 counts per million, scaled by library size, and leave out barely expressed genes.`;
  return { ...table, counts: true, notes: [...table.notes, note] };
}
