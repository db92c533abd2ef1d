import type { ModelFit } from '../../engine/neo/pathModel.ts';
import { FIT_INDICES } from '../../engine/words/fitIndices.ts';

/** Rows as lines, with their columns lined up. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

export function fitLines(heading: string, fits: ModelFit[], names: string[]): string[] {
  const rows = fits.map((fit, i) => [names[i], ...FIT_INDICES.map(({ text }) => text(fit))]);
  return block([heading, ...FIT_INDICES.map(({ label }) => label)], rows);
}

/** A table after a blank line, or nothing where it has no rows. */
export function block(header: string[], rows: string[][]): string[] {
  return rows.length > 0 ? ['', ...aligned([header, ...rows])] : [];
}
