import { z } from 'zod';
import { PENALTIES, TESTS } from '../../../engine/words/cmst.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { checked } from '../../checked.ts';
import { setting, withoutConfidence } from '../kind.ts';
import { mappingSettings, withMappingDefaults, type MappingSettings } from '../mapping/scanning.ts';

const pair = z.object({
  source: z.string(),
  target: z.string(),
  chr: z.string().optional(),
  pos: z.coerce.number().optional(),
});

export const cmstRequest = z.strictObject({
  regulators: setting(z.array(z.string()).min(1).optional(), {
    written: 'first-column',
    placeholder: 'file',
    help: 'test these against the traits that map with them (default: all with a local peak)',
  }),
  pairs: setting(z.array(pair).min(1).optional(), {
    written: 'table',
    help: 'test exactly these (columns source,target, and optionally chr,pos)',
  }),
  at: setting(
    z
      .string()
      .regex(/^.+:[\d.]+$/, 'Write it as chromosome:position')
      .optional(),
    {
      written: 'text',
      placeholder: 'chr:pos',
      help: 'a hotspot: test its local regulators against the traits that map there',
    },
  ),
  target: setting(z.string().optional(), {
    written: 'text',
    placeholder: 'trait',
    help: 'test what drives this trait, at --at or else at its highest peak',
  }),
  cit: setting(z.boolean().default(false), { written: 'switch', help: 'also run the causal inference test' }),
  citShuffles: setting(z.int().min(1000).max(20_000).default(1000), {
    written: 'number',
    help: 'its shuffles (default: 1000)',
  }),
  test: setting(z.enum(TESTS).default('joint'), {
    written: 'text',
    placeholder: TESTS.join('|'),
    help: 'the test that makes the call (default: joint)',
  }),
  penalty: setting(z.enum(PENALTIES).default('bic'), {
    written: 'text',
    placeholder: 'aic|bic',
    help: 'its penalty (default: bic)',
  }),
  fdr: setting(z.enum(['none', 'bh', 'by']).optional(), {
    written: 'text',
    placeholder: 'none|bh|by',
    help: 'its correction (default: bh for nonparametric, else none)',
  }),
  alpha: setting(z.number().gt(0).lt(0.5).default(0.05), { written: 'number', help: 'its level (default: 0.05)' }),
  withoutConfidence,
  ...mappingSettings,
});

export type CmstRequest = z.input<typeof cmstRequest>;
export type CmstSettings = z.output<typeof cmstRequest> & MappingSettings & { fdr: 'none' | 'bh' | 'by' };

export function resolveCmstSettings(request: unknown): CmstSettings {
  const parsed = checked(cmstRequest, request);
  if (parsed.pairs && (parsed.regulators ?? parsed.at ?? parsed.target))
    throw new UserError('Named pairs cannot be combined with regulators, a target or a locus.');
  const partial = parsed.pairs?.find(({ chr, pos }) => (chr === undefined) !== (pos === undefined));
  if (partial) throw new UserError(`The pair ${partial.source}, ${partial.target} needs both chr and pos, or neither.`);
  // The paper's advice: only the non-parametric test is liberal enough to need correcting.
  return { ...withMappingDefaults(parsed), fdr: parsed.fdr ?? (parsed.test === 'nonparametric' ? 'bh' : 'none') };
}
