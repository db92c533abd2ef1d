import { basename } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import type { Job } from '../jobs/jobs.ts';
import type { OpenData } from '../jobs/studies.ts';
import { storeValidation, type NewValidation } from '../project/validations.ts';
import { replicate } from './replicate.ts';
import type { ValidationSettings } from './request.ts';

async function compare(
  result: OrientResult | MappingResult,
  open: OpenData,
  settings: ValidationSettings,
  job: Job,
): Promise<NewValidation> {
  const { id: analysis, kind } = result.record;
  const { traits, markers } = await result.prepared();
  const anchoring =
    result instanceof OrientResult ? { analysis: (await result.prepared()).analysis, markers } : undefined;
  return result.pool.runLong(
    'validateByKnown',
    { analysis, kind, traits, open, settings, anchoring },
    job,
    'Comparing',
  );
}

/** Stores a validation of a result, and returns its id. */
export async function validate(
  result: OrientResult | MappingResult,
  settings: ValidationSettings,
  job: Job,
): Promise<number> {
  if (result.record.kind === 'scan')
    throw new UserError({
      message: 'A scan has no arrows to validate.',
      remedy: 'Choose an orienting or causal tests (--analysis).',
    });
  const isKnown = (settings.known ?? settings.knownSet) !== undefined;
  const validation = await (isKnown ? compare : replicate)(result, result.dataNow(), settings, job);
  job.signal.throwIfAborted();
  // A project holds no local paths.
  const stored = {
    ...settings,
    known: settings.known && basename(settings.known),
    in: settings.in && basename(settings.in),
  };
  return storeValidation(result.db, result.record.id, stored, validation);
}
