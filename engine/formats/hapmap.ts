// HapMap genotypes, and the trait file that TASSEL pairs with them.
import { counted } from '../words/numbers.ts';
import { readLines } from './delimited.ts';
import { countCodes, isCall, nucleotideCoding, nucleotides } from './genotypeCodes.ts';
import { bodyRows, quoted, rowCells } from './grid.ts';
import { layOut } from './layout.ts';
import { parseNumber } from './numbers.ts';
import type { TableChoices } from './options.ts';
import type { Part } from './part.ts';
import type { Source } from './source.ts';
import { Complaints, CUT_SHORT, Variants } from './variants.ts';

const FIXED_COLUMNS = 11;
/** Nucleotides, their ambiguity codes, and TASSEL's + and 0 for insertions. */
const CALL = /^[ACGTRYSWKMN+0-]([/|]?[ACGTN+-])?$/;

export async function readHapMap(source: Source, choices: TableChoices): Promise<Part> {
  const { file } = source;
  const grid = layOut(await readLines(source), choices);
  const first = grid.header.findIndex((cell) => /^qc_?code$/i.test(cell)) + 1 || FIXED_COLUMNS;
  const variants = new Variants(file, grid.header.slice(first), Boolean(choices.replicates));
  const complaints = new Complaints(file);
  let [insertions, thirdAlleles] = [0, 0];
  for (const row of bodyRows(grid)) {
    const cells = rowCells(grid, row);
    const calls = cells.slice(first);
    const counts = countCodes([calls]);
    const { dosages, alleles } = nucleotideCoding(counts);
    const unread = [...counts.keys()].filter((code) => !dosages.has(code));
    const wrong = unread.find((code) => !CALL.test(code));
    const bp = parseNumber(cells[3], grid.decimalMark);
    if (
      row === grid.rowNumbers.length - 1 &&
      calls.at(-1)!.length < 2 &&
      calls.slice(0, -1).some(({ length }) => length > 1)
    ) {
      complaints.add(grid.rowNumbers[row], cells.length, ...CUT_SHORT);
    } else if (wrong !== undefined) {
      const column = first + calls.findIndex((call) => call.toUpperCase() === wrong);
      const message = `${quoted(cells[column])} is not a nucleotide call.`;
      complaints.add(grid.rowNumbers[row], grid.columnNumbers[column], message, 'Correct it, or write NN for missing.');
    } else if (Number.isNaN(bp) && isCall(cells[3])) {
      complaints.add(
        grid.rowNumbers[row],
        grid.columnNumbers[3],
        `${quoted(cells[3])} is not a position.`,
        'Correct it.',
      );
    } else if (unread.some((code) => /[+0-]/.test(code))) insertions++;
    else {
      for (const code of unread)
        dosages.set(code, nucleotides(code)?.filter((allele) => allele === alleles![1]).length ?? NaN);
      thirdAlleles += Number(unread.some(nucleotides));
      calls.forEach(
        (call, sample) => (variants.dosages[sample] = dosages.get(call) ?? dosages.get(call.toUpperCase()) ?? NaN),
      );
      variants.add({ name: cells[0], chromosome: cells[2], bp, alleles: alleles! });
    }
  }
  complaints.throwIfAny();
  const notes = ["Genotypes: copies of whichever of each marker's two nucleotides comes later in the alphabet."];
  if (insertions > 0) notes.push(`Left out ${counted(insertions, 'site')} with an insertion or deletion.`);
  if (thirdAlleles > 0) notes.push(`At ${counted(thirdAlleles, 'site')} a third, rarer nucleotide counts as no copy.`);
  return { file, format: 'HapMap', notes: grid.notes, tables: variants.tables(notes) };
}

export async function readTasselTraits(source: Source, choices: TableChoices): Promise<Part> {
  const grid = layOut(await readLines(source), choices);
  const rules = { role: 'traits' as const, samplesIn: 'rows' as const, idColumn: grid.header[0], missing: ['-999'] };
  return { file: source.file, format: 'TASSEL traits', grid, rules };
}
