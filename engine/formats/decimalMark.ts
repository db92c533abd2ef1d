// Decides, once a file, whether its decimals follow points or commas.
import { UserError } from '../words/userError.ts';
import { quoted } from './grid.ts';
import type { Line } from './line.ts';
import { COMMA_GROUPS, ONE_POINT_GROUP, POINT_GROUPS, type DecimalMark } from './numbers.ts';
import type { TableChoices } from './options.ts';

const WITH_COMMA = /^[-+−]?\d*,\d+(e[-+]?\d+)?$/i;
const WITH_POINT = /^[-+−]?\d*\.\d+(e[-+]?\d+)?$/i;
const ENOUGH_VOTES = 10_000;

/** Where semicolons separate, 1.140 above 985 in one column is as likely 1140 as 1.14. */
function checkPointsAreDecimal(file: string, lines: Line[]): void {
  const [grouped, hundreds] = [new Map<number, Line>(), new Set<number>()];
  for (const line of lines) {
    for (const [column, cell] of line.cells().entries()) {
      if (ONE_POINT_GROUP.test(cell)) grouped.set(column, grouped.get(column) ?? line);
      else if (WITH_POINT.test(cell)) return;
      else if (/^[-+]?\d{3}$/.test(cell)) hundreds.add(column);
    }
  }
  for (const [column, line] of grouped) {
    if (
      !hundreds.has(column) &&
      !line
        .cells()
        .slice(1)
        .some((cell) => /^\d{3}$/.test(cell))
    )
      continue;
    throw new UserError({
      file,
      row: line.number,
      column: column + 1,
      message: `In ${quoted(line.at(column))} the point could mark decimals or thousands.`,
      remedy: 'Say which mark the file has before decimals (--decimal point, or comma).',
    });
  }
}

/** Goes by the cells that can be read only one way. */
export function findDecimalMark(
  file: string,
  lines: Line[],
  delimiter: string | undefined,
  chosen: TableChoices['decimal'],
): DecimalMark {
  if (chosen) return chosen === 'comma' ? 'stated comma' : '.';
  let [commas, points, unclear] = [0, 0, 0];
  for (const line of lines.some(({ text }) => text.includes(',')) ? lines : []) {
    if (commas + points > ENOUGH_VOTES) break;
    for (const cell of /[.,]/.test(line.text) ? line.cells() : []) {
      if (WITH_COMMA.test(cell) && COMMA_GROUPS.test(cell)) unclear++;
      else if (delimiter === ';' && ONE_POINT_GROUP.test(cell)) continue;
      else if (WITH_POINT.test(cell) || COMMA_GROUPS.test(cell)) points++;
      else if (WITH_COMMA.test(cell) || POINT_GROUPS.test(cell)) commas++;
    }
  }
  if (commas > points) return ',';
  if (points === 0 && unclear > 0) return delimiter === ';' ? ',' : 'unknown';
  if (delimiter === ';' && lines.some(({ text }) => text.includes('.'))) checkPointsAreDecimal(file, lines);
  return '.';
}
