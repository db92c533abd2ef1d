import { z } from 'zod';
import type { SimulationSettings } from '../../engine/simulation/study.ts';
import { listed } from '../../engine/words/numbers.ts';
import { DESIGN_DEFAULTS, DESIGNS, STRUCTURES, USUAL } from '../../engine/words/simulation.ts';
import { UserError } from '../../engine/words/userError.ts';
import { commonSettings, setting } from '../analyses/kind.ts';
import { checked, kebabCase } from '../checked.ts';

function amount(schema: z.ZodNumber, help: string): z.ZodOptional<z.ZodNumber> {
  return setting(schema.optional(), { written: 'number', help });
}

function share(most: number, help: string): z.ZodOptional<z.ZodNumber> {
  return amount(z.number().min(0).max(most), help);
}

export const simulationRequest = z.strictObject({
  design: setting(z.enum(DESIGNS).default('network'), {
    written: 'text',
    placeholder: DESIGNS.join('|'),
    help: 'what to simulate; plan says how many animals an arrow needs (default: network)',
  }),
  samples: setting(z.array(z.coerce.number<number>().int().min(30).max(5000)).min(1).max(20).optional(), {
    written: 'names',
    placeholder: '130,300',
    help: 'the animals in a cross, for one size or several',
  }),
  replicates: amount(z.int().min(1).max(100_000), 'crosses for each scenario and size'),
  cross: setting(z.enum(['f2', 'bc']).optional(), {
    written: 'text',
    placeholder: 'f2|bc',
    help: 'of simulated genotypes (default: f2; bc for models and hotspots)',
  }),
  heritability: share(
    0.9,
    "plan, single-edge: the share of each trait's variance due to its own loci; network: to a local locus, on average",
  ),
  effect: share(
    0.95,
    "plan, single-edge: the traits' correlation; network: a parent's standardised effect, on average",
  ),
  loci: amount(z.int().min(1).max(9), 'plan, single-edge: how many loci each trait has'),
  structures: setting(z.array(z.enum(STRUCTURES)).min(1).optional(), {
    written: 'names',
    placeholder: 'list',
    help: `network: out of ${STRUCTURES.join(', ')} (default: ${USUAL.structures[0]})`,
  }),
  traits: amount(z.int().min(10).max(5000), `network: the genes measured (default: ${USUAL.traits})`),
  unmeasured: share(0.8, 'network: the share of genes that are not measured (default: 0)'),
  localShare: share(1, `network: the share of genes with a local locus (default: ${USUAL.localShare})`),
  coding: share(1, 'network: the share of local loci that also change the protein (default: 0)'),
  factors: amount(z.int().min(0).max(50), `network: hidden factors (default: ${USUAL.factors})`),
  factorShare: share(0.5, `network: the share of variance due to them (default: ${USUAL.factorShare})`),
  confounded: share(
    1,
    'network: the share of genes that have a hidden cause in common with just one other (default: 0)',
  ),
  error: share(0.4, `network: the share of variance that is measurement error (default: ${USUAL.error})`),
  nonLinear: setting(z.boolean().optional(), { written: 'switch', help: 'network: effects saturate or switch on' }),
  genePositions: setting(z.boolean().optional(), {
    written: 'switch',
    help: 'network: the analysis knows where each gene lies',
  }),
  ownGenotypes: setting(z.boolean().optional(), {
    written: 'switch',
    help: "use the project's genotypes (default, if one is named)",
  }),
  seed: setting(commonSettings.seed.clone(), { written: 'number', help: 'the seed of the simulation (default: 1)' }),
});

export type SimulationRequest = z.input<typeof simulationRequest>;
export type ResolvedSimulation = SimulationSettings & { ownGenotypes: boolean };

export function resolveSimulation(request: unknown): ResolvedSimulation {
  const { design, seed, ownGenotypes = false, ...rest } = checked(simulationRequest, request);
  const given = Object.fromEntries(
    Object.entries(rest).filter(([, value]) => value !== undefined),
  ) as Partial<SimulationSettings>;
  const defaults = DESIGN_DEFAULTS[design];
  const idle = Object.keys(given).filter((name) => !(name in defaults) || (name === 'cross' && ownGenotypes));
  if (idle.length > 0)
    throw new UserError(`This simulation has no use for ${listed(idle.map((name) => `--${kebabCase(name)}`))}.`);
  const settings = { loci: 1, ...USUAL, ...defaults, ...given, design, seed, ownGenotypes };
  const { heritability, effect } = settings;
  if (design !== 'network' && heritability + (design === 'plan' ? effect ** 2 : effect) >= 1)
    throw new UserError({
      message: `A heritability of ${heritability} and an effect of ${effect} leave the traits no variance of their own.`,
      remedy: 'Lower one of them.',
    });
  return {
    ...settings,
    samples: [...new Set(settings.samples)].sort((a, b) => a - b),
    structures: [...new Set(settings.structures)],
  };
}
