import { nameKey, type CrossType, type GenotypeTable } from '../study/tables.ts';
import { counted } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';
import {
  countCodes,
  describeNoCalls,
  doubtfulCode,
  findCoding,
  isNucleotides,
  nucleotideCoding,
  type Coding,
} from './genotypeCodes.ts';
import { cellProblem, quoted } from './grid.ts';
import type { ReadingOptions } from './options.ts';
import { sampleTableOf, type SampleGrid } from './sampleGrid.ts';

/** The design that the genotype frequencies suggest. In a cross, every marker segregates near one half. */
function likelyCross(values: Float64Array, sampleCount: number, heterozygotes: boolean): CrossType {
  const counts = [0, 0, 0];
  let lopsided = 0;
  for (let start = 0; start < values.length; start += sampleCount) {
    const own = [0, 0, 0];
    for (let cell = start; cell < start + sampleCount; cell++) if (values[cell] <= 2) own[Math.round(values[cell])]++;
    own.forEach((count, dosage) => (counts[dosage] += count));
    if (Math.abs(own[0] - own[2]) > 0.35 * (own[0] + own[1] + own[2])) lopsided++;
  }
  const [low, middle, high] = counts.map((count) => count / (counts[0] + counts[1] + counts[2]));
  if (heterozygotes && Math.min(low, high) < 0.02 && Math.abs(middle - 0.5) < 0.15) return 'bc';
  if (lopsided > (0.2 * values.length) / sampleCount) return 'other';
  return Math.abs(middle - 0.5) < 0.12 ? 'f2' : middle < 0.1 ? 'ril-self' : 'other';
}

function checkMarkerNames({ grid, columns }: SampleGrid, problems: Problem[]): void {
  const seen = new Set<string>();
  for (const column of columns) {
    const name = grid.rows[0][column];
    if (name === '') problems.push(cellProblem(grid, 0, column, 'This marker has no name.', 'Name it, or delete it.'));
    else if (seen.has(nameKey(name))) {
      problems.push(
        cellProblem(grid, 0, column, `Marker ${quoted(name)} appears twice.`, 'Rename or delete one of the two.'),
      );
    }
    seen.add(nameKey(name));
  }
}

export function readGenotypeColumns(samples: SampleGrid, options: ReadingOptions, problems: Problem[]): GenotypeTable {
  const { grid, rows, columns } = samples;
  checkMarkerNames(samples, problems);
  const cells = columns.map((column) => rows.map((row) => grid.rows[row][column]));
  const counts = countCodes(
    cells.values().flatMap((marker) => marker),
    options.missing,
  );
  const byMarker = !options.genotypeCodes && isNucleotides(counts);
  const whole = byMarker ? undefined : findCoding(counts, grid.decimalMark, options.genotypeCodes);

  const values = new Float64Array(columns.length * rows.length);
  const reported = new Set<string>();
  const alleles: string[][] = [];
  cells.forEach((calls, marker) => {
    const coding: Coding = whole ?? nucleotideCoding(countCodes(calls, options.missing));
    if (coding.alleles) alleles.push(coding.alleles);
    calls.forEach((cell, sample) => {
      const code = coding.dosages.has(cell) ? cell : cell.toUpperCase();
      const dosage = coding.dosages.get(code);
      values[marker * rows.length + sample] = dosage ?? NaN;
      if (dosage !== undefined || !counts.has(code) || reported.has(code) || reported.size > 100) return;
      reported.add(code);
      const message = `${quoted(cell)} is not a genotype here, where ${coding.description || 'no codes were recognised'}.`;
      const times = whole ? ` It occurs ${counted(counts.get(code)!, 'time')}.` : '';
      const remedy =
        'Correct it, or name the genotype codes (--genotype-codes) or missing-value codes (--missing). Markers must have two alleles.';
      problems.push(cellProblem(grid, rows[sample], columns[marker], message + times, remedy));
    });
  });
  if (counts.size === 0 || (counts.size === 1 && values.length > 1000)) {
    problems.push({
      file: grid.file,
      message: 'Every genotype is missing, or the same.',
      remedy: 'Check that this is the right file.',
    });
  }
  const doubtful = whole && !options.missing && !options.genotypeCodes ? doubtfulCode(counts, whole) : undefined;
  if (doubtful !== undefined) {
    const marker = cells.findIndex((calls) => calls.includes(doubtful));
    const message = `The code ${doubtful} is rare beside two common ones, so it could be a genotype or mean "missing".`;
    const remedy = `Name it as a missing-value code (--missing=${doubtful}), or give the code none (--missing none).`;
    problems.push(cellProblem(grid, rows[cells[marker].indexOf(doubtful)], columns[marker], message, remedy));
  }

  return {
    kind: 'genotypes',
    ...sampleTableOf(samples),
    ...(alleles.length > 0 && { alleles }),
    notes: whole
      ? [`Genotypes: ${whole.description}.`, ...describeNoCalls(counts, whole)]
      : ["Genotypes: copies of whichever of each marker's two nucleotides comes later in the alphabet."],
    names: columns.map((column) => grid.rows[0][column]),
    values,
    likelyCross: likelyCross(values, rows.length, whole?.heterozygotes ?? true),
  };
}
