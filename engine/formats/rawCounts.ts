// Recognises raw RNA-seq counts. `study/countScaling.ts` scales them.
import { median, range, spreadSample } from '../numerics/lists.ts';
import type { TraitTable } from '../study/tables.ts';
import { formatCount } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';

/** With fewer genes, library sizes cannot be told from the genes' own changes. */
const FEWEST_GENES = 20;
/** Fewer whole-numbered traits than this could as well be cell counts or scores. */
const SURELY_GENES = 100;
const NAMED_AS_COUNTS = /(^|\[)counts?\W|(read|gene\w*|raw|feature|rna\w*)[\W_]?count/i;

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

/** Genes differ in abundance many times over, as one measurement at many time points does not. */
function spansAbundances({ names, samples, values }: TraitTable): boolean {
  const totals = Float64Array.from(spreadSample(range(0, names.length), 500), (trait) =>
    values.subarray(trait * samples.length, (trait + 1) * samples.length).reduce((sum, value) => sum + (value || 0), 0),
  ).sort();
  return totals[Math.floor(0.9 * totals.length)] > 4 * totals[Math.floor(0.1 * totals.length)];
}

/** Marks a table of counts as such. `said` is the user's word on it. */
export function markCounts(table: TraitTable, said: boolean | undefined, problems: Problem[]): TraitTable {
  const { file, names, samples } = table;
  if (said === false || (!said && names.length < FEWEST_GENES)) return table;
  // RSEM and Salmon share out ambiguous reads, so some of their counts are fractions.
  const named = NAMED_AS_COUNTS.test(file) && !/norm|scaled|[ct]pm|[fr]pkm/i.test(file);
  const sure = named || names.length >= 1000 || (names.length >= SURELY_GENES && spansAbundances(table));
  if (!said && wholeShare(table) < (named ? 0.1 : sure ? 0.5 : 1)) return table;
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
  if (!said && !sure) {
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
  const note = `Raw read counts, ${sizes[0]} to ${sizes[1]} a sample (median ${sizes[2]}). Analyses use log2 counts per million, scaled by library size, and leave out barely expressed genes. If they are not counts, say so (--counts no).`;
  return { ...table, counts: true, notes: [...table.notes, note] };
}
