import { z } from 'zod';
import { CROSS_TYPES } from '../study/tables.ts';

export const fileRole = z.enum(['genotypes', 'traits', 'map', 'gene-positions']);
export type FileRole = z.infer<typeof fileRole>;

/** What the user says of one file. Whatever is left out is worked out from its content. */
export const fileChoices = z.object({
  role: fileRole.optional(),
  samplesIn: z.enum(['rows', 'columns']).optional(),
});
export type FileChoices = z.infer<typeof fileChoices>;

/** What the user says of a whole import. */
export const readingOptions = z.object({
  cross: z.enum(CROSS_TYPES).optional(),
  /** The codes of AA, AB and BB, or of AA and BB. */
  genotypeCodes: z.array(z.string()).min(2).max(3).optional(),
  /** Further codes for a missing value. An empty list says that -9 and its like are measurements. */
  missing: z.array(z.string()).optional(),
  /** Allows files without ids to be joined, their rows being in the same order. */
  joinByRow: z.boolean().optional(),
  /** What to do where a file disagrees with data already there. */
  onConflict: z.enum(['replace', 'keep-both']).optional(),
});
export type ReadingOptions = z.infer<typeof readingOptions>;
