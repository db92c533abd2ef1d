// VCF: one line a site, and one column a sample from the tenth on.
import { counted } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { quoted } from './grid.ts';
import { parseNumber } from './numbers.ts';
import type { TableChoices } from './options.ts';
import type { Part } from './part.ts';
import type { Source } from './source.ts';
import { eachLine } from './text.ts';
import { Complaints, CUT_SHORT, Variants } from './variants.ts';

const FIXED_COLUMNS = 9;

/** Copies of ALT. A lone allele is haploid, and counts as a homozygote; a half call is missing. */
const CALLS = new Map<string, number>([
  ['0', 0],
  ['1', 2],
  ['.', NaN],
  ...['0', '1', '.'].flatMap((a) =>
    ['0', '1', '.'].flatMap((b) => ['/', '|'].map((between) => [a + between + b, Number(a) + Number(b)] as const)),
  ),
]);

function field(cell: string, index: number): string {
  if (index > 0) return cell.split(':', index + 1)[index] ?? '.';
  const end = cell.indexOf(':');
  return end < 0 ? cell : cell.slice(0, end);
}

export async function readVcf(source: Source, { replicates }: TableChoices): Promise<Part> {
  const { file } = source;
  const complaints = new Complaints(file);
  let variants: Variants | undefined;
  const tally = { multiallelic: 0, filtered: 0, dosed: 0, withoutAlt: 0 };
  await eachLine(source, (line, row, ended) => {
    if (line.startsWith('##')) return;
    const cells = line.trimEnd().split('\t');
    if (!variants) {
      if (!/^#CHROM$/i.test(cells[0]))
        throw new UserError({
          file,
          row,
          message: 'The #CHROM line should come here.',
          remedy: 'Write the VCF again, with its header.',
        });
      variants = new Variants(
        file,
        cells.slice(FIXED_COLUMNS).map((cell) => cell.trim()),
        Boolean(replicates),
      );
      return;
    }
    const { dosages } = variants;
    const [chromosome, position, name, ref, alt, , filter, , format] = cells;
    // What is left of 0/1 would pass for a haploid call.
    if (!ended && cells.at(-1)!.length === 1 && cells.at(-2)!.length > 1)
      return complaints.add(row, cells.length, ...CUT_SHORT);
    if (cells.length !== FIXED_COLUMNS + dosages.length) {
      const message = `This line has ${counted(cells.length, 'column')}, but the header has ${FIXED_COLUMNS + dosages.length}.`;
      return complaints.add(row, undefined, message, 'Check that the file was copied whole.');
    }
    if (!/^\d+$/.test(position)) return complaints.add(row, 2, `${quoted(position)} is not a position.`, 'Correct it.');
    if (alt.includes(',')) return void tally.multiallelic++;
    const [gt, ds] = ['GT', 'DS'].map((key) => format.split(':').indexOf(key));
    if (gt < 0 && ds < 0)
      return complaints.add(row, 9, 'This site has neither GT nor DS.', 'Write the VCF with genotypes.');
    for (let sample = 0; sample < dosages.length; sample++) {
      const cell = cells[FIXED_COLUMNS + sample];
      const [call, dose] = [gt < 0 ? '.' : field(cell, gt), ds < 0 ? '.' : field(cell, ds)];
      const haploid = call.length === 1 && call !== '.';
      const dosage = dose === '.' ? CALLS.get(call) : parseNumber(dose, '.') * (haploid ? 2 : 1);
      dosages[sample] = dosage ?? NaN;
      if (dose === '.' ? dosage !== undefined : dosage! >= 0 && dosage! <= 2) continue;
      const message = `${quoted(cell)} is not a haploid or diploid genotype of this site's two alleles.`;
      return complaints.add(row, FIXED_COLUMNS + sample + 1, message, 'Correct it. Polyploids are not supported.');
    }
    tally.filtered += Number(filter !== 'PASS' && filter !== '.');
    tally.dosed += Number(ds >= 0);
    tally.withoutAlt += Number(alt === '.');
    variants.add({ name, chromosome, bp: Number(position), alleles: [ref, alt] });
  });
  complaints.throwIfAny();
  if (!variants)
    throw new UserError({ file, message: 'The file stops before its #CHROM line.', remedy: 'Copy it again.' });
  const notes = [
    `Genotypes: copies of the ALT allele${tally.dosed > 0 ? ', from DS where it is given' : ''}. Half calls are missing.`,
    tally.multiallelic > 0 && `Left out ${counted(tally.multiallelic, 'site')} with more than two alleles.`,
    tally.withoutAlt > 0 &&
      `${counted(tally.withoutAlt, 'site has', 'sites have')} no ALT allele, and can anchor nothing.`,
    tally.filtered > 0 && `Kept ${counted(tally.filtered, 'site')} that did not pass the file's FILTER.`,
  ];
  return { file, format: 'VCF', tables: variants.tables(notes.filter((note) => note !== false)) };
}
