import { z } from 'zod';
import type { ModuleRequest } from '../../engine/modules/modules.ts';
import { UserError } from '../../engine/words/userError.ts';
import { commonSettings, setting } from '../analyses/kind.ts';
import { checked } from '../checked.ts';

export const moduleRequest = z.strictObject({
  list: setting(z.array(z.object({ trait: z.string(), module: z.string() })).optional(), {
    written: 'table',
    help: 'modules that you have already (columns trait,module)',
  }),
  traits: setting(z.array(z.string()).min(2).optional(), {
    written: 'names',
    placeholder: 'A,B,C',
    help: 'the members of one module; or the traits that --around and --cluster choose from',
  }),
  around: setting(z.string().optional(), {
    written: 'text',
    placeholder: 'trait',
    help: 'one module of the traits correlated with this one',
  }),
  cluster: setting(z.boolean().default(false), { written: 'switch', help: 'find modules by clustering correlations' }),
  minCor: setting(z.number().min(0.05).max(1).default(0.5), {
    written: 'number',
    help: 'least |r| with that trait, or least mean |r| between clusters that join (default: 0.5)',
  }),
  minSize: setting(z.int().min(2).default(20), { written: 'number', help: 'fewest traits in a cluster (default: 20)' }),
  name: setting(z.string().trim().min(1).max(100).optional(), {
    written: 'text',
    help: "the eigengene's name, or the start of several (default: ME)",
  }),
  where: commonSettings.where,
});

export type ModuleSettings = z.input<typeof moduleRequest>;

export function resolveModuleRequest(request: unknown): ModuleRequest {
  const parsed = checked(moduleRequest, request);
  const { list, around, cluster, traits } = parsed;
  if ([list, around, cluster].filter(Boolean).length > 1 || Boolean(list) === Boolean(around ?? (cluster || traits))) {
    throw new UserError(
      'Say in one way how to make the modules: from a list, from named traits, around a trait, or by clustering.',
    );
  }
  return parsed;
}
