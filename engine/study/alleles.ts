// Each genotype file works out its own coding, so a batch that lacks one allele would count the other. This aligns them.
import type { Problem } from '../words/userError.ts';
import { nameKey, NOT_AA, NOT_BB, type GenotypeTable } from './tables.ts';

/** The table with each marker counting the allele that earlier tables count. */
export function alignAlleles(table: GenotypeTable, earlier: GenotypeTable[], problems: Problem[]): GenotypeTable {
  if (!table.alleles || earlier.length === 0) return table;
  const known = new Map<string, string[]>();
  for (const { names, alleles = [] } of earlier) {
    alleles.forEach((pair, marker) =>
      known.set(
        nameKey(names[marker]),
        pair.map((allele, i) => allele || (known.get(nameKey(names[marker]))?.[i] ?? '')),
      ),
    );
  }
  const values = table.values.slice();
  const n = table.samples.length;
  const alleles = table.alleles.map((own, marker) => {
    const before = known.get(nameKey(table.names[marker])) ?? ['', ''];
    const fits = (pair: string[]): boolean =>
      pair.every((allele, i) => !allele || (before[i] ? allele === before[i] : allele !== before[1 - i]));
    if (fits(own)) return own;
    if (fits(own.toReversed())) {
      for (let cell = marker * n; cell < (marker + 1) * n; cell++)
        if (values[cell] <= NOT_AA) values[cell] = (values[cell] > 2 ? NOT_AA + NOT_BB : 2) - values[cell];
      return own.toReversed();
    }
    const [here, there] = [own, before].map((pair) => pair.filter(Boolean).join(' and '));
    problems.push({
      file: table.file,
      message: `Marker "${table.names[marker]}" has alleles ${here} here, but ${there} in an earlier file.`,
      remedy: 'Code both files the same way.',
    });
    return own;
  });
  return { ...table, alleles, values };
}
