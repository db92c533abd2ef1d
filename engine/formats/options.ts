import { z } from 'zod';
import { CROSS_TYPES } from '../study/tables.ts';

export const fileRole = z.enum(['genotypes', 'traits', 'covariates', 'map', 'gene-positions']);
export type FileRole = z.infer<typeof fileRole>;

/** A `group` labels samples, as a batch does. A `covariate` is a number to adjust for, never one to orient. */
export const columnKind = z.enum(['trait', 'group', 'covariate', 'sex', 'ignore']);
export type ColumnKind = z.infer<typeof columnKind>;

/** What the user says of one table. Whatever is left out is worked out from its content. */
export const tableChoices = z.object({
  role: fileRole.optional(),
  samplesIn: z.enum(['rows', 'columns']).optional(),
  headerRow: z.int().min(1).optional(),
  /** The heading of the column that names the rows. */
  idColumn: z.string().optional(),
  /** How to make one of several rows for the same sample. */
  replicates: z.enum(['mean', 'median', 'sum', 'first']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  /** Whether the traits are raw read counts. */
  counts: z.boolean().optional(),
  columns: z.record(z.string(), columnKind).optional(),
});
export type TableChoices = z.infer<typeof tableChoices>;

/** A workbook, archive or control file holds several tables. `parts` has further choices for each, by name. */
export const fileChoices = tableChoices.extend({
  sheets: z.array(z.string()).optional(),
  parts: z.record(z.string(), tableChoices).optional(),
});
export type FileChoices = z.infer<typeof fileChoices>;

/** What the user says of a whole import. */
export const readingOptions = z.object({
  cross: z.enum(CROSS_TYPES).optional(),
  /** The number under which the map lists X, or `none`. */
  xChromosome: z.string().optional(),
  /** The codes of AA, AB and BB, or of AA and BB. */
  genotypeCodes: z.array(z.string()).min(2).max(3).optional(),
  /** Further codes for a missing value. An empty list says that -9 and its like are measurements. */
  missing: z.array(z.string()).optional(),
  /** Allows files without ids to be joined, their rows being in the same order. */
  joinByRow: z.boolean().optional(),
  /** Whether ids such as X101 and 101 name one sample; and the ids that do not, all the same. */
  nearMatches: z.enum(['accept', 'reject']).optional(),
  keepApart: z.array(z.string()).optional(),
  /** What to do where a file disagrees with data already there. */
  onConflict: z.enum(['replace', 'keep-both']).optional(),
});
export type ReadingOptions = z.infer<typeof readingOptions>;

/** All that is settled about a table before it is read: by the user, by its format, or by a control file. */
export interface Rules extends TableChoices, Pick<ReadingOptions, 'cross' | 'missing'> {
  /** The dosage of each genotype code. */
  dosages?: Map<string, number>;
  /** What a position is measured in, unless its heading or size says otherwise. */
  unit?: 'cM' | 'Mb';
}
