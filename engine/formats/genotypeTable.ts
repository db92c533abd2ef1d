import { nameKey, type GenotypeTable } from '../study/tables.ts';
import { counted } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { DosageColumns } from './dosageColumns.ts';
import {
  countCodes,
  describeCodes,
  doubtfulCode,
  findCoding,
  isCall,
  isNucleotides,
  looksFourWay,
  nucleotideCoding,
  type CodeCounts,
  type Coding,
} from './genotypeCodes.ts';
import { cellProblem, quoted } from './grid.ts';
import type { Rules } from './options.ts';
import { sampleTableOf, type SampleGrid } from './sampleGrid.ts';

function checkMarkerNames({ grid, columns }: SampleGrid, problems: Problem[]): void {
  const seen = new Set<string>();
  for (const column of columns) {
    const name = grid.header[column];
    if (name === '') problems.push(cellProblem(grid, 0, column, 'This marker has no name.', 'Name it, or delete it.'));
    else if (seen.has(nameKey(name))) {
      problems.push(
        cellProblem(grid, 0, column, `Marker ${quoted(name)} appears twice.`, 'Rename or delete one of the two.'),
      );
    }
    seen.add(nameKey(name));
  }
}

/** Two readings that the counts of the codes cannot tell apart. */
function checkCoding(samples: SampleGrid, counts: CodeCounts, coding: Coding, rules: Rules, problems: Problem[]): void {
  const { grid, rows, columns } = samples;
  if (rules.dosages) return;
  if (rules.cross !== 'f2' && looksFourWay(counts)) {
    throw new UserError({
      file: grid.file,
      message:
        'These codes look like those of a four-way cross, which is not supported: markers must have two alleles.',
      remedy: 'If it is an F2 in which 4 means "not BB", choose that cross type (--cross f2).',
    });
  }
  const doubtful = rules.missing ? undefined : doubtfulCode(counts, coding);
  if (doubtful === undefined) return;
  const rowIn = (column: number): number | undefined => rows.find((row) => grid.cell(row, column) === doubtful);
  const column = columns.find((marker) => rowIn(marker) !== undefined) ?? columns[0];
  const message = `The code ${doubtful} is rare beside two common ones, so it could be a genotype or mean "missing".`;
  const remedy = `Name it as a missing-value code (--missing=${doubtful}), or give the code none (--missing none).`;
  problems.push(cellProblem(grid, rowIn(column) ?? rows[0], column, message, remedy));
}

/** Decimal dosages may all differ, so only so many spellings are remembered. */
const MOST_REMEMBERED = 10_000;

export function readGenotypeColumns(samples: SampleGrid, rules: Rules, problems: Problem[]): GenotypeTable {
  const { grid, rows, columns } = samples;
  checkMarkerNames(samples, problems);
  const callsOf = (column: number): string[] => rows.map((row) => grid.cell(row, column));
  const counts = countCodes(columns.values().map(callsOf), rules.missing);
  const byMarker = !rules.dosages && isNucleotides(counts);
  const whole = byMarker ? undefined : findCoding(counts, grid.decimalMark, rules.dosages);
  if (whole) checkCoding(samples, counts, whole, rules, problems);

  const dosages = new DosageColumns(grid.file, rows.length);
  const reported = new Set<string>();
  const alleles: string[][] = [];
  const remembered = new Map<string, number>();
  for (const column of columns) {
    const calls = callsOf(column);
    const coding = whole ?? nucleotideCoding(countCodes([calls], rules.missing));
    if (coding.alleles) alleles.push(coding.alleles);
    if (byMarker || remembered.size > MOST_REMEMBERED) remembered.clear();
    const interpret = (cell: string, sample: number): number => {
      const code = coding.dosages.has(cell) ? cell : cell.toUpperCase();
      const dosage = isCall(cell, rules.missing) ? coding.dosageOf(code) : NaN;
      if (dosage === undefined && !reported.has(code) && reported.size <= 100) {
        reported.add(code);
        const message = `${quoted(cell)} is not a genotype here, where ${coding.description || 'no codes were recognised'}.`;
        const times = whole && counts.has(code) ? ` It occurs ${counted(counts.get(code)!, 'time')}.` : '';
        const remedy =
          'Correct it, or name the genotype codes (--genotype-codes) or missing-value codes (--missing). Markers must have two alleles.';
        problems.push(cellProblem(grid, rows[sample], column, message + times, remedy));
      }
      remembered.set(cell, dosage ?? NaN);
      return dosage ?? NaN;
    };
    for (let sample = 0; sample < calls.length; sample++)
      dosages.next[sample] = remembered.get(calls[sample]) ?? interpret(calls[sample], sample);
    dosages.add();
  }
  if (counts.size === 0 || (counts.size === 1 && rows.length * columns.length > 1000)) {
    problems.push({
      file: grid.file,
      message: 'Every genotype is missing, or the same.',
      remedy: 'Check that this is the right file.',
    });
  }
  return {
    kind: 'genotypes',
    ...sampleTableOf(samples),
    ...(alleles.length > 0 && { alleles }),
    notes: whole
      ? describeCodes(counts, whole)
      : ["Genotypes: copies of whichever of each marker's two nucleotides comes later in the alphabet."],
    names: columns.map((column) => grid.header[column]),
    values: dosages.values(),
  };
}
