import { z } from 'zod';
import { describeValidation } from '../../engine/words/validationText.ts';
import { listAnalyses } from '../project/analyses.ts';
import { sqliteCode, type Connection } from '../project/connection.ts';
import { currentData } from '../project/data.ts';
import { damaged } from '../project/inspection.ts';
import { pairRange } from '../project/pairs.ts';
import { listValidations } from '../project/validations.ts';
import { MOST_STORED_PAIRS } from './orient/run.ts';
import { kindNamed } from './registry.ts';

const anySummary = z.object({
  notes: z.array(z.string()),
  adjustedFor: z.array(z.string()),
  storedPairs: z.int().max(MOST_STORED_PAIRS).default(0),
});

/** For a file that is being opened: every record must be one that can be put into words, and must count its own rows. */
export function checkRecords(db: Connection): void {
  try {
    currentData(db);
    for (const { id, kind: name, settings, summary } of listAnalyses(db)) {
      const kind = kindNamed(name);
      kind.caption(summary);
      kind.describe(kind.resolve(settings), summary);
      for (const validation of listValidations(db, id)) describeValidation(validation.summary);
      z.literal(pairRange(db, id).count).parse(anySummary.parse(summary).storedPairs);
    }
  } catch (error) {
    throw sqliteCode(error) ? error : damaged(db.name);
  }
}
