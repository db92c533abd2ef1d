// Modules are groups of traits, each summed up by an eigengene that then serves as any other trait.
import { cutTree } from '../numerics/clustering.ts';
import { compareText, mean, range } from '../numerics/lists.ts';
import { paddedLength, type Workspace } from '../numerics/workspace.ts';
import { createCovariateBasis, type CovariateBasis } from '../study/adjustment.ts';
import { traitIndex } from '../study/names.ts';
import { selectSamples, valuesAt, type SampleFilter } from '../study/selection.ts';
import { traitsWorthTesting, type Study } from '../study/study.ts';
import type { TraitTable } from '../study/tables.ts';
import { createTraitMatrix, type TraitMatrix } from '../study/traitMatrix.ts';
import { counted, formatCount, listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { eigengene } from './eigengene.ts';
import { traitTree } from './traitTree.ts';

/** One of `list`, `around` and `cluster` says how modules are made; with none, `traits` is itself the module. */
export interface ModuleRequest {
  list?: { trait: string; module: string }[];
  around?: string;
  cluster: boolean;
  traits?: string[];
  name?: string;
  minCor: number;
  minSize: number;
  where: SampleFilter[];
}

/** The distances between this many traits take 400 MB. */
const MOST_CLUSTERED = 10_000;
/** WGCNA's names for the traits that are in no module. */
const UNASSIGNED = /^(0|gr[ae]y)$/i;

interface Standardised {
  covariates: CovariateBasis;
  matrix: TraitMatrix;
  /** The study's number for each column, and for each row. */
  traits: number[];
  samples: number[];
}

function standardised(
  workspace: Workspace,
  study: Study,
  traits: number[],
  measuredFor: number[],
  where: SampleFilter[],
): Standardised {
  const { samples } = selectSamples(study, measuredFor, where, []);
  const { covariates } = createCovariateBasis(workspace, samples.length, paddedLength(samples.length), []);
  const storage = workspace.scratch(traits.length * covariates.stride);
  const matrix = createTraitMatrix(workspace, covariates, storage, traits.length, (i) =>
    valuesAt(study.traitValues(traits[i]), samples),
  );
  return { covariates, matrix, traits, samples };
}

function mostVariable(study: Study, traits: number[], notes: string[]): number[] {
  if (traits.length <= MOST_CLUSTERED) return traits;
  notes.push(`Clustered the ${formatCount(MOST_CLUSTERED)} most variable of ${counted(traits.length, 'trait')}.`);
  const spreads = traits.map((trait) => {
    const values = [...study.traitValues(trait)].filter((value) => !Number.isNaN(value));
    const centre = mean(values);
    return { trait, variance: mean(values.map((value) => (value - centre) ** 2)) || 0 };
  });
  return spreads
    .sort((a, b) => b.variance - a.variance)
    .slice(0, MOST_CLUSTERED)
    .map(({ trait }) => trait)
    .sort((a, b) => a - b);
}

/** Each module's members, by the eigengene's name. */
function findMembers(
  workspace: Workspace,
  study: Study,
  request: ModuleRequest,
  notes: string[],
): [string, number[]][] {
  const { list, around, cluster, name, minCor, minSize, where } = request;
  const index = traitIndex(study);
  if (list) {
    const unknown = list.filter(({ trait }) => index.matches(trait).length !== 1).map(({ trait }) => trait);
    if (unknown.length > 0)
      notes.push(`Left out ${counted(unknown.length, 'name')} that matched no trait, or several: ${listed(unknown)}.`);
    const known = list.filter(({ trait, module }) => index.matches(trait).length === 1 && !UNASSIGNED.test(module));
    const modules = [...Map.groupBy(known, ({ module }) => module.toLowerCase()).values()];
    return modules
      .map((rows): [string, number[]] => [
        `${name ?? 'ME'}${rows[0].module}`,
        rows.map(({ trait }) => index.matches(trait)[0]),
      ])
      .sort(([a], [b]) => compareText(a, b));
  }
  const measured = traitsWorthTesting(study).filter((trait) => !study.modules.has(study.traits[trait]));
  const pool = request.traits ? [...new Set(index.findAll(request.traits, 'trait'))].sort((a, b) => a - b) : measured;
  if (around) {
    // The trait itself stays out, or its own noise would be part of what it is tested against.
    const [seed] = index.findAll([around], 'trait');
    const others = pool.filter((trait) => trait !== seed);
    const { covariates, matrix } = standardised(workspace, study, [seed, ...others], [seed], where);
    const r = (i: number): number =>
      workspace.kernel.dot(matrix.columns, matrix.columns + (i + 1) * covariates.stride, covariates.stride);
    return [[name ?? `ME_${study.traits[seed]}`, others.filter((_, i) => Math.abs(r(i)) >= minCor)]];
  }
  if (!cluster) return [[name ?? 'ME', pool]];
  const traits = mostVariable(study, pool, notes);
  const { covariates, matrix } = standardised(workspace, study, traits, traits, where);
  const clusters = cutTree(traitTree(workspace, covariates.stride, matrix, range(0, traits.length)), 1 - minCor);
  const large = clusters.filter(({ length }) => length >= minSize).sort((a, b) => b.length - a.length);
  return large.map((members, i) => [`${name ?? 'ME'}${i + 1}`, members.map((member) => traits[member])]);
}

/** The eigengenes as a table of traits, which also records their members. */
export function buildModules(workspace: Workspace, study: Study, request: ModuleRequest): TraitTable {
  const notes: string[] = [];
  const samples = range(0, study.samples.length);
  const modules = workspace
    .withScratch(() => findMembers(workspace, study, request, notes))
    .flatMap(([name, listedMembers]) =>
      workspace.withScratch(() => {
        const traits = [...new Set(listedMembers)].sort((a, b) => a - b);
        const data = traits.length > 1 ? standardised(workspace, study, traits, traits, request.where) : undefined;
        const members = range(0, traits.length).filter((member) => data?.matrix.usable[member]);
        if (!data || members.length < 2) {
          notes.push(`${name} was not made: it has fewer than two traits that vary.`);
          return [];
        }
        const { values, explained } = eigengene(workspace, data.covariates, data.matrix, members);
        const column = samples.map(() => NaN);
        data.samples.forEach((sample, i) => (column[sample] = values[i]));
        return [{ name, column, members: members.map((member) => study.traits[traits[member]]), explained }];
      }),
    );
  if (modules.length === 0) {
    throw new UserError({
      message: ['No module was found.', ...notes].join(' '),
      remedy: 'Check the names, or lower the least correlation (--min-cor) or size (--min-size).',
    });
  }
  const taken = modules
    .map(({ name }) => name)
    .filter((name) => study.traits.includes(name) || study.attributes.some((attribute) => attribute.name === name));
  if (taken.length > 0)
    throw new UserError({
      message: `The project already has ${listed(taken)}.`,
      remedy: 'Give the modules another name (--name).',
    });

  const hasAny = samples.filter((sample) => modules.some(({ column }) => !Number.isNaN(column[sample])));
  return {
    kind: 'traits',
    file: 'Modules',
    notes: [
      ...modules.map(
        ({ name, members, explained }) =>
          `${name}: ${counted(members.length, 'trait')}, ${Math.round(100 * explained)}% of their variance.`,
      ),
      ...notes,
    ],
    numbered: false,
    replaces: false,
    samples: hasAny.map((sample) => study.samples[sample]),
    names: modules.map(({ name }) => name),
    members: modules.map(({ members }) => members),
    values: Float64Array.from(modules.flatMap(({ column }) => hasAny.map((sample) => column[sample]))),
  };
}
