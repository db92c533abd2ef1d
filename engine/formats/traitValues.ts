// Reads columns of measurements, and names each cell that is not one.
import { shared } from '../numerics/workspace.ts';
import type { Problem } from '../words/userError.ts';
import { cellProblem, quoted } from './grid.ts';
import { isMissing, ONE_POINT_GROUP, parseNumber } from './numbers.ts';
import type { SampleGrid } from './sampleGrid.ts';

/** Numbers that some programs write for "missing". */
const SENTINELS = [-9, -99, -999, -9999];
const MOST_PROBLEMS = 1000;

/** A sentinel counts only where it lies far below everything else, since -9 can also be a measurement. */
function findSentinel(values: Float64Array): number {
  let lowest = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] < lowest) lowest = values[i];
  if (!SENTINELS.includes(lowest)) return -1;
  const rest = values.filter((value) => value > lowest).sort();
  const apart = rest[0] >= 0 || rest[0] - lowest > rest[rest.length - 1] - rest[0];
  return apart ? values.indexOf(lowest) : -1;
}

function notANumber({ grid, ids, rows }: SampleGrid, sample: number, column: number): Problem {
  const cell = grid.cell(rows[sample], column);
  const where = `${quoted(grid.header[column])} of sample ${quoted(ids[sample])} is ${quoted(cell)}`;
  const mark = ONE_POINT_GROUP.test(cell) ? 'point' : grid.decimalMark === 'unknown' && cell.includes(',') && 'comma';
  const [message, remedy] = mark
    ? [
        `${where}, where the ${mark} could mark decimals or thousands.`,
        'Say which mark the file has before decimals (--decimal point, or comma).',
      ]
    : [
        `${where}, which is not a number.`,
        'Write a plain number or leave it blank, or name it as a missing-value code (--missing).',
      ];
  return cellProblem(grid, rows[sample], column, message, remedy);
}

/** Column after column. `missing` are further codes for a missing value; without any, a likely one is a problem. */
export function readValues(
  samples: SampleGrid,
  columns: number[],
  missing: string[] | undefined,
  problems: Problem[],
): Float64Array {
  const { grid, rows } = samples;
  // Shared, so that leaving the worker makes no copies.
  const values = shared(Float64Array, columns.length * rows.length);
  const alsoMissing = new Set(missing?.map((code) => code.toLowerCase()));
  const missingNumbers = missing?.map((code) => parseNumber(code, '.')).filter(Number.isFinite) ?? [];
  columns.forEach((column, trait) => {
    const own = values.subarray(trait * rows.length, (trait + 1) * rows.length);
    for (let sample = 0; sample < rows.length; sample++) {
      const cell = grid.cell(rows[sample], column);
      const value = parseNumber(cell, grid.decimalMark);
      own[sample] = missingNumbers.length > 0 && missingNumbers.includes(value) ? NaN : value;
      if (!Number.isNaN(value) || isMissing(cell) || alsoMissing.has(cell.toLowerCase())) continue;
      if (problems.length < MOST_PROBLEMS) problems.push(notANumber(samples, sample, column));
    }
    const sample = missing ? -1 : findSentinel(own);
    if (sample < 0) return;
    const cell = grid.cell(rows[sample], column);
    const message = `${quoted(grid.header[column])} has the value ${cell}, far below its others.`;
    const remedy = `If it means "missing", name it as a missing-value code (--missing=${cell}). If it is a measurement, give the code none (--missing none).`;
    problems.push(cellProblem(grid, rows[sample], column, message, remedy));
  });
  return values;
}
