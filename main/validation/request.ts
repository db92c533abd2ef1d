import { z } from 'zod';
import { UserError } from '../../engine/words/userError.ts';
import { commonSettings, setting } from '../analyses/kind.ts';
import { checked } from '../checked.ts';

export const validationRequest = z.strictObject({
  known: setting(z.string().optional(), {
    written: 'text',
    placeholder: 'file',
    help: 'knock-out signatures, published edges or gene sets: a table (columns regulator,target), SIF or GMT',
  }),
  knownSet: setting(z.int().optional(), {
    written: 'number',
    help: 'the same, from a file that the project already holds',
  }),
  regulator: setting(z.string().trim().min(1).optional(), {
    written: 'text',
    placeholder: 'trait',
    help: 'whose targets a plain list of genes are',
  }),
  where: setting(commonSettings.where.clone(), {
    written: 'filter',
    placeholder: 'sex=M',
    help: 'replicate in these samples; may be repeated',
  }),
  in: setting(z.string().optional(), { written: 'text', placeholder: 'project', help: 'replicate in another project' }),
  anchors: setting(z.enum(['same', 'fresh']).optional(), {
    written: 'text',
    placeholder: 'same|fresh',
    help: "replicate with each arrow's own anchors, or choose them again (default: same; with a preset, fresh)",
  }),
  preset: setting(z.enum(['default', 'paper']).optional(), {
    written: 'text',
    placeholder: 'default|paper',
    help: 'how fresh anchors are chosen and traits prepared (default: as in the analysis)',
  }),
  title: commonSettings.title,
  seed: commonSettings.seed,
});

export type ValidationRequest = z.input<typeof validationRequest>;
export type ValidationSettings = z.output<typeof validationRequest>;

export function resolveValidation(request: unknown): ValidationSettings {
  const settings = checked(validationRequest, request);
  const { known, knownSet, regulator, where, anchors, preset } = settings;
  const replicates = where.length > 0 || settings.in !== undefined;
  if ([known !== undefined, knownSet !== undefined, replicates].filter(Boolean).length !== 1) {
    throw new UserError({
      message: 'A validation has one source of evidence.',
      remedy: 'Give either known relationships (--known), or other samples (--where, or --in).',
    });
  }
  if (replicates ? regulator : (anchors ?? preset))
    throw new UserError('Anchors and a preset belong to a replication, and a regulator to a list of known targets.');
  if (anchors === 'same' && preset)
    throw new UserError('A preset chooses fresh anchors, so it cannot go with the same ones.');
  return settings;
}
